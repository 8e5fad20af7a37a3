//! A stored snapshot as text, with no chart.

use std::fmt::Write as _;

use hfsm::SnapshotError;

use super::model::{Image, InvokedImage, Waiting};
use super::read::read_snapshot;
use crate::event::Name;

/// The [snapshot of an instance](crate::Instance::snapshot) as readable text, for a support ticket. The text is
/// for people, and may change.
///
/// # Errors
/// If the bytes are truncated, corrupt or of another kind.
pub fn describe_snapshot(bytes: &[u8]) -> Result<String, SnapshotError> {
    let mut lines = vec!["chart".to_owned()];
    lines.extend(describe(&read_snapshot(bytes)?));
    // Names and values come from a file, and must not steer a terminal.
    let mut text = String::new();
    for line in lines {
        line.chars().for_each(|it| {
            if it.is_control() { _ = write!(text, "{}", it.escape_debug()) } else { text.push(it) }
        });
        text.push('\n');
    }
    Ok(text)
}

fn describe(image: &Image) -> Vec<String> {
    let active: Vec<_> = image.active.iter().filter(|name| !name.is_empty()).cloned().collect();
    let mut lines = vec![format!("active: {}", active.join(", "))];
    let history = image.history.iter().filter(|(_, remembered)| !remembered.is_empty());
    lines.extend(
        history.map(|(state, remembered)| format!("{state} remembers: {}", remembered.join(", "))),
    );
    lines.extend(image.properties.iter().map(|it| format!("{} = {}", it.name, it.value)));
    lines.extend(image.events.iter().map(|name| format!("pending: {name}")));
    let Some(session) = &image.session else { return lines };
    lines.push(format!("time: {:?}", session.clock));
    for Waiting { due, event, .. } in &session.queue {
        let Name::Other(name, _) = &event.name else { continue };
        lines.push(format!("due at {due:?}: {name}, with {}", event.data));
    }
    lines.extend(session.result.iter().map(|result| format!("finished with {result}")));
    let Some(details) = &session.details else { return lines };
    lines.extend(details.script.iter().map(|script| format!("the script's heap: {}", script.heap)));
    for invocation in &details.invocations {
        let id = &invocation.id;
        match &invocation.invoked {
            InvokedImage::Ended => lines.push(format!("invoked {id}: ended")),
            InvokedImage::Service(it) => {
                lines.push(format!("invoked {id}: {}, with {}", it.kind, it.params));
            }
            InvokedImage::Chart(_, image) => {
                lines.push(format!("invoked {id}: a chart"));
                lines.extend(describe(image).iter().map(|line| format!("  {line}")));
            }
        }
    }
    lines
}
