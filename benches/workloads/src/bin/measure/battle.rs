//! How the example `crowd` scales with entities and with threads.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools::{instructions_a_step, output, words_after, workspace};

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

/// Milliseconds a frame on one thread and on two. They take turns, and the fastest of three runs counts.
fn times(entities: u32) -> Result<[f64; 2]> {
    let (mut fastest, mut first_checksum) = ([f64::MAX; 2], None);
    for _ in 0..3 {
        for (threads, fastest) in (1..).zip(&mut fastest) {
            let text = output(&mut battle(entities, threads, FRAMES))?;
            let words = words_after("checksum", &text)?;
            let [checksum, time, _, _, allocations] =
                *words.first_chunk().context("a short line")?;
            ensure!(
                first_checksum.get_or_insert(checksum.to_owned()) == checksum,
                "the threads changed the result"
            );
            ensure!(allocations == "0", "a frame allocates:\n{text}");
            *fastest = fastest.min(time.parse()?);
        }
    }
    Ok(fastest)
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
