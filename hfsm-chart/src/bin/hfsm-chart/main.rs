//! The `hfsm-chart` command. Each subcommand is a module with its `Options` and a `main`.

mod check;
mod console;
mod draw;
mod input;
mod player;
mod run;
mod serve;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use console::note;

/// Checks, draws and runs statecharts, in SCXML or the synchronous dialect.
#[derive(Parser)]
#[command(name = "hfsm-chart", version)]
enum Command {
    /// List the errors and warnings of each file, and say which evaluator it gets
    Check(check::Options),
    /// Write a diagram to standard output, with the starting states marked
    Draw(draw::Options),
    /// Start the chart, and show its tree at a prompt
    Run(run::Options),
    /// Start the chart, and show it in a page that follows the file's edits
    Serve(serve::Options),
}

fn main() -> ExitCode {
    let exit = match Command::parse() {
        Command::Check(options) => Ok(check::main(&options)),
        Command::Draw(options) => draw::main(&options),
        Command::Run(options) => run::main(options),
        Command::Serve(options) => serve::main(options),
    };
    exit.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        note(format_args!("error: {error}"));
        ExitCode::FAILURE
    })
}
