//! `hfsm-chart draw`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use hfsm_chart::{ActionError, ChartControl, CustomAction, Host, Instance};

use crate::console::{Exit, load};

#[derive(clap::Args)]
pub struct Options {
    /// The chart
    file: PathBuf,
    /// The language of the diagram
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Mermaid,
    Dot,
    Svg,
    Html,
}

/// Lets every custom action pass, so that the chart starts as it would in its game.
struct Indulgent;

impl Host for Indulgent {
    fn custom(&mut self, _: &CustomAction, _: &mut ChartControl<'_>) -> Result<(), ActionError> {
        Ok(())
    }
}

pub fn main(options: &Options) -> Exit {
    let Some(chart) = load(&options.file, false) else { return Ok(ExitCode::FAILURE) };
    let mut instance = Instance::new(&chart);
    // A chart that needs a property before it can start is drawn with no state active.
    let _ = instance.enter(&mut Indulgent);
    let diagram = chart.diagram().with_active(|id| instance.is_active_id(id));
    let text = match options.format {
        Format::Mermaid => diagram.to_mermaid(),
        Format::Dot => diagram.to_dot(),
        Format::Svg => diagram.to_svg(),
        Format::Html => diagram.to_html(),
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
