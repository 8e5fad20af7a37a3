//! Builds the scale workload in a crate of its own, `target/scale`, and measures the build.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::scale_source::{STEPS, Scale};
use crate::tools;

const MANIFEST: &str = r#"[package]
name = "scale"
edition = "2024"

[workspace]

[dependencies]
hfsm = { path = "../../hfsm" }
statig = "0.4.1"
"#;

#[derive(clap::Args)]
pub struct Options {
    /// The numbers of states
    #[arg(default_values_t = [100, 1000], value_parser = clap::value_parser!(u32).range(1..10_000))]
    states: Vec<u32>,
}

pub fn report(options: &Options) -> Result<()> {
    let package = Package::new()?;
    // This builds the dependencies too, so that they are no part of the later builds.
    let empty = package.build("fn main() {}")?;

    println!("states  library  compiler CPU s  peak MiB  .text bytes  instructions");
    for &states in &options.states {
        let scale = Scale(states);
        for (library, source) in [("hfsm", scale.with_hfsm()), ("statig", scale.with_statig())] {
            let Build { seconds, peak_kib, text_bytes } = package.build(&source)?;
            let (sum, expected) = (tools::output(&mut package.program())?, scale.sum());
            ensure!(
                sum.trim().parse() == Ok(expected),
                "{library}: `sum` is {sum}, not {expected}"
            );

            let name = format!("scale_{states}-{library}");
            let count =
                tools::instructions_a_step(&name, &package.program(), "scale::step", STEPS)?;
            let (peak, text) = (peak_kib / 1024, text_bytes.saturating_sub(empty.text_bytes));
            println!("{states:>6}  {library:<7}{seconds:>16.2}{peak:>10}{text:>13}{count:>14.2}");
        }
    }
    Ok(())
}

struct Build {
    seconds: f64,
    peak_kib: u64,
    text_bytes: u64,
}

struct Package {
    folder: PathBuf,
}

impl Package {
    fn new() -> Result<Self> {
        tools::output(Command::new("time").arg("--version")).context("GNU time is needed")?;
        tools::scratch("scale/src")?;
        let folder = tools::scratch("scale")?;
        tools::write(&folder.join("Cargo.toml"), MANIFEST)?;
        fs::copy(tools::workspace().join("Cargo.lock"), folder.join("Cargo.lock"))
            .context("cannot copy Cargo.lock")?;
        Ok(Self { folder })
    }

    fn executable(&self) -> PathBuf {
        self.folder.join("target/release/scale")
    }

    fn program(&self) -> Command {
        Command::new(self.executable())
    }

    fn build(&self, source: &str) -> Result<Build> {
        tools::write(&self.folder.join("src/main.rs"), source)?;
        // As the wrapper, GNU time sees the compiler on this one crate, and not Cargo.
        let log = tools::output(
            Command::new(env!("CARGO"))
                .current_dir(&self.folder)
                .args(["build", "--release", "--target-dir", "target"])
                .envs([("RUSTC_WORKSPACE_WRAPPER", "time"), ("TIME", "usage: %U %S %M")]),
        )?;
        let [user, system, peak] = tools::words_after("usage:", &log)?[..] else {
            bail!("cannot read what `time` printed:\n{log}");
        };
        let sections = tools::output(Command::new("size").arg("-A").arg(self.executable()))?;
        let [text, ..] = tools::words_after(".text ", &sections)?[..] else {
            bail!("cannot read what `size` printed:\n{sections}");
        };
        Ok(Build {
            seconds: user.parse::<f64>()? + system.parse::<f64>()?,
            peak_kib: peak.parse()?,
            text_bytes: text.parse()?,
        })
    }
}
