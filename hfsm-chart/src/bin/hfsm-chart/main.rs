//! The `hfsm-chart` command. Each subcommand is a module with a `main` that reads its own options.

mod check;
mod draw;
mod run;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use hfsm_chart::Chart;
use lexopt::prelude::*;

const USAGE: &str = "\
Checks, draws and runs statecharts, in SCXML or the synchronous dialect.

Usage:
  hfsm-chart check [--strict] FILE...
      Lists the errors and warnings of each file, and exits with 1 if there are errors.
      --strict          an SCXML expression that can only fail is an error

  hfsm-chart draw FILE [--format mermaid|dot|html]
      Writes a diagram to standard output (default mermaid), with the starting states marked.

  hfsm-chart run FILE [--json] [--step-limit N] [--record PAGE]
      Starts the chart, and shows its tree at a prompt. Type `help` there.
      --json            read and write one line of JSON for each step instead
      --step-limit N    the most steps in a synchronous superstep (default 1)
      --record PAGE     when the run ends, write it as an HTML page to scrub through

  hfsm-chart --help | --version";

/// How a subcommand ends. A [`lexopt::Error`] is a mistake in the command line.
type Exit = Result<ExitCode, Box<dyn Error>>;

fn main() -> ExitCode {
    dispatch(&mut lexopt::Parser::from_env()).unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        note(format_args!("error: {error}"));
        if error.is::<lexopt::Error>() {
            note("Try `hfsm-chart --help`.");
            return ExitCode::from(2);
        }
        ExitCode::FAILURE
    })
}

fn dispatch(arguments: &mut lexopt::Parser) -> Exit {
    match arguments.next()? {
        Some(Value(name)) => match name.string()?.as_str() {
            "check" => check::main(arguments),
            "draw" => draw::main(arguments),
            "run" => run::main(arguments),
            "help" => print(USAGE),
            other => Err(misuse(&format!("there is no subcommand `{other}`"))),
        },
        Some(Short('V') | Long("version")) => {
            print(concat!("hfsm-chart ", env!("CARGO_PKG_VERSION")))
        }
        Some(other) => help_or_refuse(other),
        None => Err(misuse("a subcommand is needed")),
    }
}

/// Handles an argument that a subcommand does not know.
fn help_or_refuse(argument: lexopt::Arg<'_>) -> Exit {
    match argument {
        Short('h') | Long("help") => print(USAGE),
        other => Err(other.unexpected().into()),
    }
}

fn misuse(message: &str) -> Box<dyn Error> {
    lexopt::Error::from(message).into()
}

fn print(text: &str) -> Exit {
    writeln!(io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
fn note(text: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Loads a chart, and writes its warnings and errors to standard error.
fn load(path: &Path, is_strict: bool) -> Option<Chart> {
    let loaded = Chart::load(path).and_then(if is_strict { Chart::strict } else { Ok });
    let diagnostics = loaded.as_ref().map_or_else(|error| error.diagnostics(), Chart::warnings);
    for diagnostic in diagnostics {
        note(format_args!("{diagnostic}\n"));
    }
    loaded.ok()
}
