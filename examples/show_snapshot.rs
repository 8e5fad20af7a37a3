//! Prints the snapshot of a machine, a crowd or a chart as text. It needs none of the game's types.
//!
//! `cargo run --example show_snapshot -- tests/snapshots/samples/v2-courier.hfsm`

use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use hfsm::{SnapshotError, SnapshotKind};

fn show() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = fs::read(env::args_os().nth(1).ok_or("name the file of a snapshot")?)?;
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
