//! Times every version of every workload, side by side. Each timed run has its checksum verified.

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use hfsm_harness::mode::Mode;
use hfsm_harness::timing::{Times, nanoseconds_each, take_turns};
use hfsm_workloads::{RUNS, Run};

const ROUNDS: usize = 20;

/// Prints the nanoseconds a step of each workload.
#[derive(Parser)]
struct Options {
    /// The runs to time [default: all]
    #[arg(value_parser = PossibleValuesParser::new(timed().map(|run| run.name)))]
    runs: Vec<String>,
    #[command(flatten)]
    mode: Mode,
}

fn timed() -> impl Iterator<Item = &'static Run> {
    RUNS.iter().filter(|run| !run.is_check)
}

fn main() -> Result<()> {
    let Options { runs, mode: Mode { bench: true } } = Options::parse() else { return Ok(()) };
    println!("{:<12}{:<9}{:>10}{:>10}", "run", "library", "mean ns", "least ns");
    for run in timed().filter(|run| runs.is_empty() || runs.iter().any(|name| name == run.name)) {
        let (inputs, mut versions) = ((run.inputs)(), Vec::from_iter(run.versions));
        let samples = take_turns(&mut versions, 1 + ROUNDS, |version| run.verify(version, &inputs));
        for (version, samples) in versions.iter().zip(samples) {
            // The first round warms the caches.
            let times = samples.into_iter().skip(1).collect::<Result<Times>>()?;
            let [mean, least] =
                [times.mean(), times.fastest()].map(|time| nanoseconds_each(time, run.steps()));
            println!("{:<12}{:<9}{mean:>10.2}{least:>10.2}", run.name, version.library);
        }
    }
    Ok(())
}
