//! `hfsm-chart check`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use hfsm_chart::Chart;

use crate::console::load;

#[derive(clap::Args)]
pub struct Options {
    /// Make an error of an SCXML expression that can only fail
    #[arg(long)]
    strict: bool,
    /// The charts. The exit status is 1 if any is refused
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn main(options: &Options) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for file in &options.files {
        let chart = load(file, options.strict);
        if chart.is_none() {
            code = ExitCode::FAILURE;
        }
        let verdict = chart.as_ref().map_or("refused".to_owned(), verdict);
        // The exit code must tell the truth even if nobody reads this.
        let _ = writeln!(io::stdout(), "{}: {verdict}", file.display());
    }
    code
}

fn verdict(chart: &Chart) -> String {
    let warnings = match chart.warnings().len() {
        0 => String::new(),
        1 => ", with 1 warning".to_owned(),
        warnings => format!(", with {warnings} warnings"),
    };
    let evaluator = match chart.needs_engine() {
        Some(need) => {
            format!("the script engine, as {} ({}:{})", need.message(), need.file(), need.line())
        }
        None => "the built-in evaluator, as nothing in it needs the script engine".to_owned(),
    };
    format!("ok{warnings}\n  It gets {evaluator}.")
}
