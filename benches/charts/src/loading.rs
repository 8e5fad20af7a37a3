//! Charts of any size, to see that loading grows in step with it.

use std::fmt::Write;
use std::time::Duration;

use hfsm_chart::{Chart, LoadError};
use hfsm_harness::timing::{Times, time};

/// Groups of ten states in a ring. Each state has an event and a condition of its own.
fn source(root: &str, states: usize) -> String {
    let mut xml = format!("<{root} id='Top'>\n").replace("scxml id", "scxml name");
    for group in (0..states).step_by(10) {
        let _ = writeln!(xml, "<state id='S{group}'>");
        for state in group + 1..group + 10 {
            if root == "scxml" {
                let _ = write!(xml, "<datamodel><data id='p{state}' expr='0'/></datamodel>");
            }
            let next = (state + 1) % states;
            let transition =
                format!("<transition event='e{state}' cond='p{state}' target='S{next}'/>");
            let _ = writeln!(xml, "<state id='S{state}'>{transition}</state>");
        }
        xml.push_str("</state>\n");
    }
    xml + "</" + root + ">"
}

pub const LARGEST: usize = 10_000;

/// The best time for loading [`LARGEST`] states, in charts of this size. Every sample is then as
/// long as any other, and as likely to be interrupted.
pub fn fastest(root: &str, states: usize) -> Result<Duration, LoadError> {
    let xml = source(root, states);
    Chart::parse("generated", &xml)?;
    let load = || (0..LARGEST / states).for_each(|_| _ = Chart::parse("generated", &xml));
    Ok((0..7).map(|_| time(load)).collect::<Times>().fastest())
}
