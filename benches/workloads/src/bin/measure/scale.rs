//! Builds the scale workload in a crate of its own, `target/scale`, and measures the build.

use anyhow::{Result, ensure};
use hfsm_harness::{callgrind, tools};

use crate::package::{Package, Profile, Usage};
use crate::scale_source::{STEPS, Scale};

#[derive(clap::Args)]
pub struct Options {
    /// The numbers of states
    #[arg(default_values_t = [100, 1000], value_parser = clap::value_parser!(u32).range(1..10_000))]
    states: Vec<u32>,
}

pub fn report(options: &Options) -> Result<()> {
    let package = Package::new("scale", true)?;
    let compile = |source: &str| package.build(&Profile::RELEASE, source, None);
    let empty = compile("fn main() {}")?.text_bytes()?;

    println!("states  library  compiler CPU s  peak MiB  .text bytes  instructions");
    for &states in &options.states {
        let scale = Scale(states);
        for (library, source) in [("hfsm", scale.with_hfsm()), ("statig", scale.with_statig())] {
            let built = compile(&source)?;
            let Usage { seconds, peak_kib } = built.usage;
            let (sum, expected) = (tools::output(&mut built.program())?, scale.sum());
            ensure!(
                sum.trim().parse() == Ok(expected),
                "{library}: `sum` is {sum}, not {expected}"
            );

            let name = format!("scale_{states}-{library}");
            let count =
                callgrind::instructions_a_step(&name, &built.program(), "scale::step", STEPS)?;
            let (peak, text) = (peak_kib / 1024, built.text_bytes()?.saturating_sub(empty));
            println!("{states:>6}  {library:<7}{seconds:>16.2}{peak:>10}{text:>13}{count:>14.2}");
        }
    }
    Ok(())
}
