//! `hfsm-chart run`.

mod json;
mod player;
mod prompt;
mod recording;

use std::io::{self, BufRead, Read};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use hfsm_chart::{Host, Instance, limits};
use lexopt::prelude::*;
use player::{Console, Player};
use recording::Recording;

use crate::{Exit, help_or_refuse, load, misuse};

pub fn main(arguments: &mut lexopt::Parser) -> Exit {
    let (mut file, mut speaks_json, mut step_limit) = (None, false, NonZeroU32::MIN);
    let mut page = None;
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("json") => speaks_json = true,
            Long("step-limit") => step_limit = arguments.value()?.parse()?,
            Long("record") => page = Some(PathBuf::from(arguments.value()?)),
            Value(path) if file.is_none() => file = Some(PathBuf::from(path)),
            other => return help_or_refuse(other),
        }
    }
    let file = file.ok_or_else(|| misuse("`run` needs a file"))?;
    let Some(chart) = load(&file, false) else { return Ok(ExitCode::FAILURE) };
    let instance = Instance::new(&chart).with_step_limit(step_limit.get());
    let Some(page) = page else { return serve(instance, Console, speaks_json) };
    let mut recording = Recording::start(page, &file)?;
    let exit = serve(instance, Console.observed_by(&mut recording.recorder), speaks_json);
    // A run that ends in an error is the one most worth seeing.
    recording.save(&chart)?;
    exit
}

fn serve(instance: Instance, host: impl Host, speaks_json: bool) -> Exit {
    let mut player = Player { instance, host };
    if speaks_json { json::serve(&mut player) } else { prompt::serve(&mut player) }
}

/// The next line of standard input, without its ending.
fn read_line() -> io::Result<Option<String>> {
    let mut line = String::new();
    let length = io::stdin().lock().take(limits::FILE_BYTES as u64).read_line(&mut line)?;
    if length == limits::FILE_BYTES {
        let message = format!("a line is longer than {} MiB", limits::FILE_BYTES >> 20);
        return Err(io::Error::other(message));
    }
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
