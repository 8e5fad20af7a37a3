//! `hfsm-chart check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::prelude::*;

use crate::{Exit, help_or_refuse, load, misuse};

pub fn main(arguments: &mut lexopt::Parser) -> Exit {
    let (mut files, mut is_strict) = (Vec::new(), false);
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("strict") => is_strict = true,
            Value(file) => files.push(PathBuf::from(file)),
            other => return help_or_refuse(other),
        }
    }
    if files.is_empty() {
        return Err(misuse("`check` needs a file"));
    }
    let mut code = ExitCode::SUCCESS;
    for file in &files {
        let verdict = match load(file, is_strict).map(|chart| chart.warnings().len()) {
            Some(0) => "ok".to_owned(),
            Some(1) => "ok, with 1 warning".to_owned(),
            Some(warnings) => format!("ok, with {warnings} warnings"),
            None => {
                code = ExitCode::FAILURE;
                "refused".to_owned()
            }
        };
        // The exit code must tell the truth even if nobody reads this.
        let _ = writeln!(io::stdout(), "{}: {verdict}", file.display());
    }
    Ok(code)
}
