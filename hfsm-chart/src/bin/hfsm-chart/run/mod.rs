//! `hfsm-chart run`.

mod json;
mod player;
mod prompt;
mod recording;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use hfsm_chart::Instance;
use player::{Console, Player};
use recording::Recording;

use crate::console::{Exit, load};

#[derive(clap::Args)]
pub struct Options {
    /// The chart
    file: PathBuf,
    /// Read and write one line of JSON for each step, with no prompt
    #[arg(long)]
    json: bool,
    /// The most steps in a synchronous superstep
    #[arg(long, value_name = "N", default_value_t = NonZeroU32::MIN)]
    step_limit: NonZeroU32,
    /// The seed of `Math.random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// When the run ends, write it as an HTML page to scrub through
    #[arg(long, value_name = "PAGE")]
    record: Option<PathBuf>,
}

pub fn main(options: Options) -> Exit {
    let Some(chart) = load(&options.file, false) else { return Ok(ExitCode::FAILURE) };
    let instance =
        Instance::new(&chart).with_step_limit(options.step_limit.get()).with_seed(options.seed);
    let mut recording =
        options.record.map(|page| Recording::start(page, &options.file)).transpose()?;
    let host = Console::new(recording.as_mut().map(|it| &mut it.recorder));
    let mut player = Player { instance, host };
    let exit = if options.json { json::serve(&mut player) } else { prompt::serve(&mut player) };
    // A run that ends in an error is the one most worth seeing.
    recording.iter().try_for_each(|recording| recording.save(&chart))?;
    exit
}
