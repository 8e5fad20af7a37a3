//! Prints the snapshot of a machine, a crowd or a chart as text. It needs none of the game's types.
//!
//! `cargo run --example show_snapshot -- tests/snapshots/samples/v2-courier.hfsm`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use hfsm::{SnapshotError, SnapshotKind};

/// Prints a snapshot as text.
#[derive(Parser)]
struct Options {
    /// The snapshot of a machine, a crowd or a chart
    file: PathBuf,
}

fn show() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = fs::read(Options::parse().file)?;
    let text = match hfsm::describe_snapshot(&bytes) {
        Err(SnapshotError::WrongKind(SnapshotKind::Chart)) => {
            hfsm_chart::describe_snapshot(&bytes)?
        }
        described => described?,
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn main() -> ExitCode {
    show().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
