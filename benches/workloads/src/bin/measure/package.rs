//! A package under `target/`, in which generated programs are built and the builds measured.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use hfsm_harness::tools;

/// Keeps every [`Profile`] from reaching the macro crates, so that one build of them serves all.
const MACRO_PROFILE: &str = "[profile.release.build-override]
opt-level = 0
debug-assertions = false
overflow-checks = false
codegen-units = 16
";

/// How a program is compiled, as changes to Cargo's release profile.
///
/// A named profile would get a folder of its own, and so its own build of the macro crates.
pub struct Profile {
    /// Lines of `[profile.release]`.
    pub settings: &'static [&'static str],
    /// `None` for this computer.
    pub target: Option<Target>,
}

/// Another processor to compile for.
pub struct Target {
    /// The name that rustup knows it by.
    pub triple: &'static str,
    /// Flags for the compiler, which Cargo does not apply to the macro crates.
    pub flags: &'static str,
}

impl Profile {
    /// Cargo's default release profile.
    pub const RELEASE: Self = Self { settings: &[], target: None };

    /// Fails unless the standard library for the target is installed.
    pub fn ensure_installed(&self) -> Result<()> {
        let Some(Target { triple, .. }) = self.target else { return Ok(()) };
        let folder = tools::output(Command::new("rustc").args([
            "--print",
            "target-libdir",
            "--target",
            triple,
        ]))?;
        ensure!(
            folder.lines().next().is_some_and(|folder| Path::new(folder).is_dir()),
            "a target is missing: run `rustup target add {triple}`"
        );
        Ok(())
    }
}

/// A package that depends on this checkout's hfsm.
pub struct Package {
    name: &'static str,
    folder: PathBuf,
}

impl Package {
    /// Sets up `target/<name>`. Its crates are called `name` too.
    pub fn new(name: &'static str, with_peers: bool) -> Result<Self> {
        let peers = if with_peers { "statig = \"0.4.1\"\nsmlang = \"0.8\"\n" } else { "" };
        Self::with(name, &format!("hfsm = {{ path = \"../../hfsm\" }}\n{peers}"))
    }

    /// The same, with these lines for its dependencies.
    pub fn with(name: &'static str, dependencies: &str) -> Result<Self> {
        tools::output(Command::new("time").arg("--version")).context("GNU time is needed")?;
        tools::scratch(&format!("{name}/src"))?;
        let folder = tools::scratch(name)?;
        let manifest = format!(
            r#"[package]
name = "{name}"
edition = "2024"

[workspace]

[dependencies]
{dependencies}
{MACRO_PROFILE}"#
        );
        tools::write(&folder.join("Cargo.toml"), &manifest)?;
        fs::copy(tools::workspace().join("Cargo.lock"), folder.join("Cargo.lock"))
            .context("cannot copy Cargo.lock")?;
        Ok(Self { name, folder })
    }

    /// Builds a program, and the library crate that it uses if it has one. The next build
    /// overwrites the executable.
    pub fn build(&self, profile: &Profile, main: &str, library: Option<&str>) -> Result<Built> {
        tools::write(&self.folder.join("src/main.rs"), main)?;
        let lib = self.folder.join("src/lib.rs");
        match library {
            Some(library) => tools::write(&lib, library)?,
            None if lib.exists() => fs::remove_file(lib).context("cannot remove lib.rs")?,
            None => {}
        }

        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(&self.folder).args(["build", "--release", "--target-dir", "target"]);
        // As the wrapper, GNU time sees the compiler on this package, and not on its dependencies.
        cargo.envs([("RUSTC_WORKSPACE_WRAPPER", "time"), ("TIME", "usage: %U %S %M")]);
        for setting in profile.settings {
            cargo.arg(format!("--config=profile.release.{setting}"));
        }
        let mut output = self.folder.join("target");
        if let Some(Target { triple, flags }) = profile.target {
            cargo.args(["--target", triple]).env("RUSTFLAGS", flags);
            output.push(triple);
        }
        let usage = Usage::read(&tools::output(&mut cargo)?)?;
        Ok(Built { usage, executable: output.join("release").join(self.name) })
    }
}

/// What the compiler used on the package's own crates.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// CPU time, summed over the crates.
    pub seconds: f64,
    /// The most memory that a crate took.
    pub peak_kib: u64,
}

impl Usage {
    fn read(log: &str) -> Result<Self> {
        let mut usage = Self::default();
        for line in log.lines().filter(|line| line.starts_with("usage:")) {
            let [user, system, peak] = tools::words_after("usage:", line)?[..] else {
                bail!("cannot read what `time` printed:\n{log}");
            };
            usage.seconds += user.parse::<f64>()? + system.parse::<f64>()?;
            usage.peak_kib = usage.peak_kib.max(peak.parse()?);
        }
        ensure!(usage.peak_kib > 0, "`time` printed nothing:\n{log}");
        Ok(usage)
    }
}

/// A finished build.
pub struct Built {
    /// What it cost.
    pub usage: Usage,
    executable: PathBuf,
}

impl Built {
    /// The command that runs the program.
    pub fn program(&self) -> Command {
        Command::new(&self.executable)
    }

    /// The size of the section `.text`.
    pub fn text_bytes(&self) -> Result<u32> {
        let sections = tools::output(Command::new("size").arg("-A").arg(&self.executable))?;
        let [text, ..] = tools::words_after(".text ", &sections)?[..] else {
            bail!("cannot read what `size` printed:\n{sections}");
        };
        Ok(text.parse()?)
    }

    /// The size of the code, the constants and the initial values of variables.
    pub fn flash_bytes(&self) -> Result<u32> {
        let totals = tools::output(Command::new("size").arg("-B").arg(&self.executable))?;
        let row = totals.lines().nth(1).unwrap_or_default();
        let [text, data, ..] = row.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("cannot read what `size` printed:\n{totals}");
        };
        Ok(text.parse::<u32>()? + data.parse::<u32>()?)
    }
}
