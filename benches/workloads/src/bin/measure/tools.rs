//! The outside programs that do the measuring.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The top of the checkout.
pub fn workspace() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).expect("this package is `benches/workloads`")
}

/// A folder under `target/`, made if need be.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = workspace().join("target").join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// Runs a command that must succeed, and returns all that it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start `{program}`"))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{command:?} failed ({}):\n{text}", output.status);
    Ok(text)
}

/// The words after `label`, on the last line that has it.
pub fn words_after<'a>(label: &str, text: &'a str) -> Result<Vec<&'a str>> {
    let rest = text.lines().rev().find_map(|line| Some(line.split_once(label)?.1));
    Ok(rest.with_context(|| format!("no `{label}` in:\n{text}"))?.split_whitespace().collect())
}

/// Runs `program` under callgrind, and returns the instructions a step inside the functions that
/// match `pattern`. The profile stays in `target/callgrind/<name>.out`.
pub fn instructions_a_step(
    name: &str,
    program: &Command,
    pattern: &str,
    steps: u32,
) -> Result<f64> {
    let text = output(
        Command::new("valgrind")
            .current_dir(scratch("callgrind")?)
            .args(["--tool=callgrind", "--dump-instr=yes"])
            .arg(format!("--toggle-collect={pattern}"))
            .arg(format!("--callgrind-out-file={name}.out"))
            .arg(program.get_program())
            .args(program.get_args()),
    )?;
    let total: f64 = words_after("Collected :", &text)?.concat().parse()?;
    ensure!(total >= f64::from(steps), "{name}: callgrind missed the calls of `{pattern}`");
    Ok(total / f64::from(steps))
}
