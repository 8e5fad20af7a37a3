//! Counts the instructions in a step, by running this same program under callgrind.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use hfsm_harness::callgrind;
use hfsm_workloads::{Library, RUNS, Run, STEPS, Version};

use crate::baseline::Baseline;

const BASELINE: Baseline = Baseline {
    stem: "baseline",
    header: "hfsm's instructions a step. `cargo instructions --bless` writes this file.",
};

#[derive(clap::Args)]
pub struct Options {
    /// The runs to count, such as `tick` [default: all]
    runs: Vec<String>,
    /// Fail if an hfsm count is more than 5% above the baseline file
    #[arg(long, conflicts_with_all = ["bless", "steps"])]
    check: bool,
    /// Write the hfsm counts to the baseline file
    #[arg(long, conflicts_with_all = ["runs", "steps"])]
    bless: bool,
    /// Count only the first steps of each run, for slow builds
    #[arg(long, value_parser = RangedU64ValueParser::<u32>::new().range(1..=STEPS as u64))]
    steps: Option<u32>,
}

pub fn report(options: &Options) -> Result<()> {
    // Of this workspace's profiles, only `count` aborts.
    let has_baseline = cfg!(panic = "abort");
    ensure!(
        has_baseline || !(options.check || options.bless),
        "the baseline is for the profile `count`: use `cargo instructions`"
    );
    let runs: Vec<_> = if options.runs.is_empty() {
        RUNS.iter().filter(|run| run.is_quick()).collect()
    } else {
        options.runs.iter().map(|name| find(name)).collect::<Result<_>>()?
    };
    let steps = options.steps.unwrap_or(STEPS.try_into()?);

    println!(
        "{:<12}{:<9}{:>13}{:>11}{:>7}",
        "run", "library", "instructions", "x by hand", "bytes"
    );
    let mut counts = Vec::new();
    for run in runs {
        let inputs = (run.inputs)();
        let mut by_hand = None;
        for version @ &Version { library, bytes, .. } in run.versions {
            run.verify(version, &inputs)?;
            // A check needs no peer, and callgrind is slow.
            let is_wanted =
                !options.check || by_hand.is_none() || library.baseline_name(run.name).is_some();
            if is_counted(run) && is_wanted {
                let count = count(run, library, steps)?;
                let ratio = count / *by_hand.get_or_insert(count);
                println!("{:<12}{library:<9}{count:>13.2}{ratio:>11.2}{bytes:>7}", run.name);
                counts.extend(library.baseline_name(run.name).map(|name| (name, count)));
            }
        }
    }
    if options.bless {
        BASELINE.bless(&counts)?;
    }
    if options.check {
        BASELINE.check(&counts)?;
    }
    Ok(())
}

/// A crowd runs the same `step` as one machine does, and differs only in time.
fn is_counted(run: &Run) -> bool {
    !run.is_check && run.instances == 1
}

fn find(name: &str) -> Result<&'static Run> {
    let counted = || RUNS.iter().filter(|run| is_counted(run));
    counted().find(|run| run.name == name).with_context(|| {
        let names: Vec<_> = counted().map(|run| run.name).collect();
        format!("`{name}` is not a counted run: choose from {}", names.join(", "))
    })
}

fn count(run: &Run, library: Library, steps: u32) -> Result<f64> {
    let mut play = Command::new(env::current_exe()?);
    play.args(["play", run.name, &library.to_string(), &steps.to_string()]);
    let name = format!("{}-{library}", run.name);
    callgrind::instructions_a_step(&name, &play, "hfsm_workloads::*::step", steps)
}

#[derive(clap::Args)]
pub struct Play {
    run: String,
    library: Library,
    steps: usize,
}

impl Play {
    pub fn start(&self) -> Result<()> {
        let run = find(&self.run)?;
        let version = run.versions.iter().find(|version| version.library == self.library);
        let version = version.with_context(|| format!("{} has no {}", self.library, run.name))?;
        let mut inputs = (run.inputs)();
        inputs.truncate(self.steps);
        run.play(version, &inputs);
        Ok(())
    }
}
