//! `hfsm-chart run`.

mod json;
mod prompt;
mod recording;

use std::path::PathBuf;
use std::process::ExitCode;

use hfsm::debug::Recorder;
use recording::Recording;

use crate::console::{Exit, load};
use crate::player::{Player, Settings};

#[derive(clap::Args)]
pub struct Options {
    /// The chart
    file: PathBuf,
    /// Read and write one line of JSON for each step, with no prompt
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
    /// When the run ends, write it as an HTML page to scrub through
    #[arg(long, value_name = "PAGE")]
    record: Option<PathBuf>,
}

pub fn main(options: Options) -> Exit {
    let Some(chart) = load(&options.file, false) else { return Ok(ExitCode::FAILURE) };
    let recording = options.record.map(|page| Recording::start(page, &options.file)).transpose()?;
    let recorder = recording.is_some().then(Recorder::new);
    let mut player = Player::new(&chart, &options.settings, recorder);
    let exit = if options.json { json::serve(&mut player) } else { prompt::serve(&mut player) };
    // A run that ends in an error is the one most worth seeing.
    if let Some((recording, recorder)) = recording.zip(player.host.recorder) {
        recording.save(&chart, &recorder)?;
    }
    exit
}
