//! Builds one program with this checkout and with the last commit that wrote version 1, and compares their snapshots.

use std::process::Command;

use anyhow::{Context, Result};
use hfsm_harness::tools;

use crate::package::{Package, Profile};

const VERSION_1: &str = "86e64b4";

/// A case's name, and its bytes and nanoseconds to save and to restore.
type Figures = Vec<(String, Vec<f64>)>;

pub fn report() -> Result<()> {
    let (old, archive) = (tools::scratch("version-1")?, "version-1.tar");
    let mut git = Command::new("git");
    git.current_dir(tools::workspace())
        .args(["archive", VERSION_1, "--output"])
        .arg(old.join(archive));
    tools::output(&mut git).context("this needs the history of the repository")?;
    tools::output(Command::new("tar").current_dir(&old).args(["-xf", archive]))?;

    let (old, new) =
        (measure("snapshots-1", "../version-1/hfsm")?, measure("snapshots-2", "../../hfsm")?);
    println!("{:<14}{:>32}{:>32}{:>32}", "", "bytes", "save, ns", "restore, ns");
    for ((name, old), (_, new)) in old.iter().zip(&new) {
        let cells = old
            .iter()
            .zip(new)
            .map(|(old, new)| format!("{:>32}", format!("{old} -> {new}, {:.2}", new / old)));
        println!("{name:<14}{}", cells.collect::<String>());
    }
    Ok(())
}

fn measure(name: &'static str, library: &str) -> Result<Figures> {
    let dependencies = format!(
        "hfsm = {{ path = \"{library}\", features = [\"crowd\", \"serde\"] }}\n\
         hfsm-harness = {{ path = \"../../benches/harness\" }}\n\
         serde = {{ version = \"1\", features = [\"derive\"] }}"
    );
    let built = Package::with(name, &dependencies)?.build(
        &Profile::RELEASE,
        include_str!("program.rs"),
        None,
    )?;
    let row = |line: &str| {
        let (name, numbers) = line.split_once(' ').context("a line has no figures")?;
        Ok((name.to_owned(), numbers.split(' ').map(str::parse).collect::<Result<_, _>>()?))
    };
    tools::output(&mut built.program())?.lines().map(row).collect()
}
