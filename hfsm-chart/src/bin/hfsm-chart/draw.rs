//! `hfsm-chart draw`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use hfsm::debug::Diagram;
use hfsm_chart::Instance;
use lexopt::prelude::*;

use crate::{Exit, help_or_refuse, load, misuse};

type Format = fn(&Diagram<'_>) -> String;

pub fn main(arguments: &mut lexopt::Parser) -> Exit {
    let (mut file, mut render) = (None, format("mermaid")?);
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("format") => render = arguments.value()?.parse_with(format)?,
            Value(path) if file.is_none() => file = Some(PathBuf::from(path)),
            other => return help_or_refuse(other),
        }
    }
    let file = file.ok_or_else(|| misuse("`draw` needs a file"))?;
    let Some(chart) = load(&file, false) else { return Ok(ExitCode::FAILURE) };

    let mut instance = Instance::new(&chart);
    // A chart that needs a property before it can start is drawn with no state active.
    let _ = instance.enter(&mut ());
    let diagram = chart.diagram().with_active(|id| instance.is_active_id(id));
    io::stdout().write_all(render(&diagram).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

#[expect(clippy::redundant_closure_for_method_calls, reason = "a method fixes the lifetime")]
fn format(name: &str) -> Result<Format, &'static str> {
    match name {
        "mermaid" => Ok(|diagram| diagram.to_mermaid()),
        "dot" => Ok(|diagram| diagram.to_dot()),
        "html" => Ok(|diagram| diagram.to_html()),
        _ => Err("the formats are `mermaid`, `dot` and `html`"),
    }
}
