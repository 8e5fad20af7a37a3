//! The program behind `cargo instructions`, `cargo scale`, `cargo realistic`, `cargo snapshots` and `cargo battle`.

mod baseline;
mod battle;
mod instructions;
mod package;
mod realistic;
mod scale;
mod scale_source;
mod snapshots;

use anyhow::Result;
use clap::Parser;

/// Measures the benchmark workloads.
#[derive(Parser)]
enum Command {
    /// Prints the instructions a step of each workload, and the sizes of the machines
    Instructions(instructions::Options),
    /// Builds large machines, and prints what the build and a step cost
    Scale(scale::Options),
    /// Builds a random character and device in several ways, and prints what each costs
    Realistic(realistic::Options),
    /// Prints the size and time of snapshots, beside those of format version 1
    Snapshots,
    /// Prints how the example `crowd` scales, beside each target
    Battle,
    /// Plays one version of one run. `instructions` starts this under callgrind
    #[command(hide = true)]
    Play(instructions::Play),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Instructions(options) => instructions::report(&options),
        Command::Scale(options) => scale::report(&options),
        Command::Realistic(options) => realistic::report(&options),
        Command::Snapshots => snapshots::report(),
        Command::Battle => battle::report(),
        Command::Play(play) => play.start(),
    }
}
