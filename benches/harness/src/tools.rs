//! Runs outside programs, and keeps their files under `target/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The top of the checkout.
#[must_use]
#[expect(clippy::missing_panics_doc, reason = "the path is fixed")]
pub fn workspace() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).expect("this package is `benches/harness`")
}

/// A folder under `target/`, made if need be.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = workspace().join("target").join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// Writes a file, and names it in any error.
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
