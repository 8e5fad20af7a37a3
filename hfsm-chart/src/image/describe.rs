//! A stored snapshot as text, with no chart.

use std::fmt::Write as _;

use hfsm::__private::Reader;
use hfsm::SnapshotKind;

use super::Image;
use crate::SnapshotError;
use crate::scxml::Name;

/// The [snapshot of an instance](crate::Instance::snapshot) as readable text, for a support ticket. The text is
/// for people, and may change.
///
/// # Errors
/// If the bytes are truncated, corrupt or of another kind.
pub fn describe_snapshot(bytes: &[u8]) -> Result<String, SnapshotError> {
    let image = Image::read(Reader::open(bytes, SnapshotKind::Chart)?.1)?;
    let active: Vec<_> = image.active.iter().copied().filter(|name| !name.is_empty()).collect();
    let mut lines = vec!["chart".to_owned(), format!("active: {}", active.join(", "))];
    let history = image.history.iter().filter(|(_, remembered)| !remembered.is_empty());
    lines.extend(
        history.map(|(state, remembered)| format!("{state} remembers: {}", remembered.join(", "))),
    );
    lines.extend(image.properties.iter().map(|(name, _, value)| format!("{name} = {value}")));
    lines.extend(image.events.iter().map(|name| format!("pending: {name}")));
    if let Some(session) = &image.session {
        lines.push(format!("time: {:?}", session.clock));
        for (due, event) in &session.queue {
            let Name::Other(name, _) = &event.name else { continue };
            lines.push(format!("due at {due:?}: {name}, with {}", event.data));
        }
        lines.extend(session.result.iter().map(|result| format!("finished with {result}")));
    }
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
