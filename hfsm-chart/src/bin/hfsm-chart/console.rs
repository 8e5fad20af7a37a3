//! What every subcommand reads and writes.

use std::error::Error;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use hfsm_chart::{Chart, LoadError, limits};

/// How a subcommand ends.
pub type Exit = Result<ExitCode, Box<dyn Error>>;

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub fn note(text: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Loads a chart, and writes its warnings and errors to standard error.
pub fn load(path: &Path, is_strict: bool) -> Option<Chart> {
    let loaded = Chart::load(path).and_then(if is_strict { Chart::strict } else { Ok });
    list_diagnostics(loaded.as_ref());
    loaded.ok()
}

/// Writes the warnings of a chart, or the errors of one that has not loaded, to standard error.
pub fn list_diagnostics(loaded: Result<&Chart, &LoadError>) {
    for diagnostic in loaded.map_or_else(LoadError::diagnostics, Chart::warnings) {
        note(format_args!("{diagnostic}\n"));
    }
}

/// The next line of standard input, without its ending.
pub fn read_line() -> io::Result<Option<String>> {
    let mut line = String::new();
    let length = io::stdin().lock().take(limits::FILE_BYTES as u64).read_line(&mut line)?;
    if length == limits::FILE_BYTES {
        let message = format!("a line is longer than {} MiB", limits::FILE_BYTES >> 20);
        return Err(io::Error::other(message));
    }
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
