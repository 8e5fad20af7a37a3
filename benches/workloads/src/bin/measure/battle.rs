//! How the example `crowd` scales with entities and with threads.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hfsm_harness::callgrind::instructions_a_step;
use hfsm_harness::timing::{Times, take_turns};
use hfsm_harness::tools::{output, words_after, workspace};

const COUNTS: [u32; 2] = [100_000, 1_000_000];
const FRAMES: u32 = 20;

fn battle(entities: u32, threads: u32, frames: u32) -> Command {
    let mut command = Command::new(workspace().join("target/release/examples/crowd"));
    for (option, value) in [("--entities", entities), ("--threads", threads), ("--frames", frames)]
    {
        command.arg(option).arg(value.to_string());
    }
    command
}

/// For each entity at the start, in the functions that match `pattern`. A second run takes out the warm-up.
fn instructions(pattern: &str) -> Result<f64> {
    let run = |frames| {
        instructions_a_step("battle", &battle(COUNTS[0], 1, frames), pattern, COUNTS[0] * FRAMES)
    };
    Ok(run(1 + FRAMES)? - run(1)?)
}

/// Milliseconds a frame on one thread and on two, each in the fastest of three runs.
fn times(entities: u32) -> Result<Vec<f64>> {
    let mut first_checksum = None;
    let runs = take_turns(&mut [1, 2], 3, |&mut threads| {
        let text = output(&mut battle(entities, threads, FRAMES))?;
        let words = words_after("checksum", &text)?;
        let [checksum, ms, _, _, allocations] = *words.first_chunk().context("a short line")?;
        ensure!(
            first_checksum.get_or_insert(checksum.to_owned()) == checksum,
            "the threads changed the result"
        );
        ensure!(allocations == "0", "a frame allocates:\n{text}");
        Ok(Duration::from_secs_f64(ms.parse::<f64>()? / 1e3))
    });
    let fastest = |runs| Ok(Result::<Times>::from_iter(runs)?.fastest().as_secs_f64() * 1e3);
    runs.into_iter().map(fastest).collect()
}

pub fn report() -> Result<()> {
    let build = ["build", "--quiet", "--release", "--example", "crowd", "--target-dir", "target"];
    output(Command::new(env!("CARGO")).current_dir(workspace()).args(build))?;
    let (total, parallel) = (instructions("*Battle::step*")?, instructions("*parallel_share*")?);
    let (small, large) = (times(COUNTS[0])?, times(COUNTS[1])?);
    for (label, value, target) in [
        ("instructions an entity", total, "at most 220"),
        ("percent of them that are serial", 100.0 * (1.0 - parallel / total), "at most 12"),
        ("ms for 100,000 on one thread", small[0], ""),
        ("ms for 100,000 on two", small[1], ""),
        ("ms for a million on one thread", large[0], ""),
        ("ms for a million on two", large[1], ""),
        ("one thread / two, for a million", large[0] / large[1], "at least 1.6"),
        ("a million / 100,000, on one thread", large[0] / small[0], "at most 15"),
        ("a million / 100,000, on two", large[1] / small[1], "at most 15"),
    ] {
        println!("{label:<36}{value:>8.2}  {target}");
    }
    Ok(())
}
