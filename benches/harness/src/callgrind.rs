//! Counts instructions, which repeat exactly where times do not.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools::{output, scratch, words_after};

/// The instructions that `program` executes inside the functions that match `pattern`, or in all
/// if there is none. The profile stays in `target/callgrind/<name>.out`.
pub fn instructions(name: &str, program: &Command, pattern: Option<&str>) -> Result<f64> {
    let text = output(
        Command::new("valgrind")
            .current_dir(scratch("callgrind")?)
            .args(["--tool=callgrind", "--dump-instr=yes"])
            .args(pattern.map(|pattern| format!("--toggle-collect={pattern}")))
            .arg(format!("--callgrind-out-file={name}.out"))
            .arg(program.get_program())
            .args(program.get_args()),
    )?;
    Ok(words_after("Collected :", &text)?.concat().parse()?)
}

/// The [`instructions`] inside the functions that match `pattern`, for each of `steps` steps.
pub fn instructions_a_step(
    name: &str,
    program: &Command,
    pattern: &str,
    steps: u32,
) -> Result<f64> {
    let total = instructions(name, program, Some(pattern))?;
    ensure!(total >= f64::from(steps), "{name}: callgrind missed the calls of `{pattern}`");
    Ok(total / f64::from(steps))
}
