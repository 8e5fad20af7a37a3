//! Measures random machines of the size and shape that games and firmware have, in the builds that
//! their authors use. The programs are built in `target/realistic`.

mod builds;
mod by_hand;
mod generate;
mod interpret;
mod model;
mod program;
mod with_hfsm;
mod with_smlang;
mod with_statig;

use anyhow::Result;
use clap::ValueEnum;
use hfsm_workloads::Library;

use self::builds::{Build, Figure};
use self::interpret::Expected;
use self::model::{Kind, Machine};
use self::program::{PACKAGE, STEPS, Version};
use crate::baseline::Baseline;
use crate::package::Package;

const BASELINE_STATES: u32 = 100;
const BASELINE: Baseline = Baseline {
    stem: "baseline-realistic",
    header: "hfsm's instructions a step, or bytes of flash. `cargo realistic --bless` writes this file.",
};

/// The command line of `cargo realistic`.
#[derive(clap::Args)]
pub struct Options {
    /// Each seed gives other machines
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The numbers of states
    #[arg(long, num_args = 1.., default_values_t = [30, 100, 300])]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(generate::FEWEST_STATES)..=5000))]
    sizes: Vec<u32>,
    /// The builds to measure
    #[arg(long, num_args = 1.., value_enum, default_values_t = Build::value_variants().to_vec())]
    builds: Vec<Build>,
    /// The machines to measure
    #[arg(long, num_args = 1.., value_enum, default_values_t = Kind::value_variants().to_vec())]
    kinds: Vec<Kind>,
    /// Measure only hfsm at 100 states, and fail if a figure is more than 5% above the baseline file
    #[arg(long, conflicts_with_all = ["bless", "seed", "sizes"])]
    check: bool,
    /// Measure only hfsm at 100 states, and write the figures to the baseline file
    #[arg(long, conflicts_with_all = ["seed", "sizes", "builds", "kinds"])]
    bless: bool,
}

/// Prints a table for each machine. It fails if a version ends on a wrong checksum.
pub fn report(options: &Options) -> Result<()> {
    for build in &options.builds {
        build.profile().ensure_installed()?;
    }
    let compares = !(options.check || options.bless);
    let sizes = if compares { &options.sizes[..] } else { &[BASELINE_STATES] };
    let package = Package::new(PACKAGE, compares && options.kinds.contains(&Kind::Device))?;

    let mut costs = Vec::new();
    for &kind in &options.kinds {
        for &size in sizes {
            let machine = generate::machine(kind, size, options.seed);
            costs.extend(table(&package, &machine, &options.builds, compares)?);
        }
    }
    if options.bless {
        BASELINE.bless(&costs)?;
    }
    if options.check {
        BASELINE.check(&costs)?;
    }
    Ok(())
}

/// Prints one machine's figures, and returns hfsm's under their names in the baseline.
fn table(
    package: &Package,
    machine: &Machine,
    builds: &[Build],
    compares: bool,
) -> Result<Vec<(String, f64)>> {
    let Expected { checksum, moving_steps, visited } = interpret::run(machine);
    let (kind, size) = (name(&machine.kind), machine.states.len());
    let moving = 100.0 * f64::from(moving_steps) / f64::from(STEPS);
    println!("{kind} of {size} states: {visited} are visited, and {moving:.0}% of steps move");
    println!("build    library  instructions  flash bytes  x by hand  compiler CPU s");

    let mut costs = Vec::new();
    for &build in builds {
        let (label, mut by_hand) = (name(&build), None);
        let row = format!("{kind}_{size}_{label}");
        for (library, version) in versions(machine, build, compares) {
            let Figure { cost, seconds } =
                build.measure(package, &version, &format!("{row}-{library}"), checksum)?;
            let figure = match build {
                Build::Flash => format!("{cost:>25.0}"),
                _ => format!("{cost:>12.2}"),
            };
            let ratio =
                if compares { &format!("{:.2}", cost / *by_hand.get_or_insert(cost)) } else { "" };
            println!("{label:<9}{library:<9}{figure:<25}{ratio:>11}{seconds:>16.2}");
            costs.extend(library.baseline_name(&row).map(|name| (name, cost)));
        }
    }
    println!();
    Ok(costs)
}

/// The hand-written version comes first, since the ratios are to it.
fn versions(machine: &Machine, build: Build, compares: bool) -> Vec<(Library, Version)> {
    let ours = |has_rows| with_hfsm::write(machine, build == Build::Split, has_rows);
    let mut versions = vec![(Library::Hfsm, ours(false))];
    if machine.kind == Kind::Device {
        versions.push((Library::Rows, ours(true)));
    }
    if compares {
        versions.insert(0, (Library::ByHand, by_hand::write(machine)));
        if machine.kind == Kind::Device {
            versions.push((Library::Statig, with_statig::write(machine)));
            versions.push((Library::Smlang, with_smlang::write(machine)));
        }
    }
    versions
}

/// A choice as the command line spells it.
fn name(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().expect("no choice is hidden").get_name().to_owned()
}
