//! Makes the image of an instance.

use std::collections::HashMap;

use hfsm::Kind;

use super::model::{
    Details, Image, InvocationImage, InvokedImage, Property, SessionImage, Text, Waiting,
};
use crate::bits::Bits;
use crate::event::{Event, Name};
use crate::memory::{Invocation, Invoked, Memory, Mode, Session};
use crate::script::Faults;
use crate::tables::Tables;
use crate::value::Value;

/// The variables of scripts that cannot be copied are added to the `problems`.
pub(super) fn capture(tables: &Tables, memory: &Memory, problems: &mut Faults) -> Image {
    // An arrival that has not happened yet is worked out anew from the image.
    let bits = memory.entered_states();
    let remembered = |state: usize| {
        let shift = tables.nodes[state].history?;
        let nodes = tables.below(state).filter(|node| bits.has(node + shift));
        Some((name(tables, state), nodes.map(|node| name(tables, node)).collect()))
    };
    let property = |(key, name): (usize, &str)| Property {
        name: name.into(),
        bit: bits.has(tables.property_bit(key)),
        value: memory.value(tables, key),
        first_value: None,
    };
    let mut image = Image {
        active: bits.members(tables.all()).map(|node| name(tables, node)).collect(),
        history: tables.all().filter_map(remembered).collect(),
        properties: tables.properties.iter().map(property).collect(),
        ..Image::default()
    };
    match &memory.mode {
        Mode::Synchronous { .. } => {
            let pending = tables.events.iter().filter(|row| bits.has(tables.event_bit(row.0)));
            image.events = pending.map(|(_, name)| name.into()).collect();
        }
        Mode::Scxml(session) => {
            let details = details(tables, &bits, session, &mut image, problems);
            image.session = Some(session_image(tables, session, details));
        }
    }
    image
}

fn name(tables: &Tables, node: usize) -> Text {
    tables.states.name(tables.nodes[node].key.index()).clone()
}

fn session_image(tables: &Tables, session: &Session, details: Details) -> SessionImage {
    let by_name = |event: &Event| Event {
        name: Name::Other(tables.name_of(&event.name).clone(), None),
        ..event.clone()
    };
    let waiting = |(due, event): (_, &Event)| Waiting {
        due,
        event: by_name(event),
        is_awaited: !event.is_outgoing() && tables.awaits(event.key()),
    };
    SessionImage {
        id: session.id,
        generated_ids: session.generated_ids,
        clock: session.clock,
        now: session.now,
        has_new_data: session.has_new_data,
        has_overflowed: session.has_overflowed,
        queue: session.queue.iter().map(waiting).collect(),
        event: session.event.as_ref().map(by_name),
        result: session.result.clone(),
        details: Some(details),
    }
}

fn details(
    tables: &Tables,
    bits: &[u64],
    session: &Session,
    image: &mut Image,
    problems: &mut Faults,
) -> Details {
    let assigned =
        tables.properties.iter().filter(|row| bits.has(tables.layout.assigned.start + row.0));
    let mut assigned: Vec<Text> = assigned.map(|(_, name)| name.into()).collect();
    let script = session.script.as_ref().map(|script| {
        let (saved, changed, lost) = script.save(assigned.iter().cloned().collect::<Value>());
        assigned.extend(changed);
        problems.extend(lost);
        saved
    });
    let mut digests = HashMap::new();
    for data in tables.contents.iter().flat_map(|content| &content.data) {
        digests.entry(tables.properties.name(data.property)).or_insert(data.digest);
    }
    for name in &assigned {
        digests.remove(name);
    }
    for property in image.properties.iter_mut().filter(|property| property.bit) {
        property.first_value = digests.get(&property.name).copied();
    }

    let clues = |node| Some((name(tables, node), tables.clues.get(&node)?.clone()));
    let is_mentioned = |&node: &usize| {
        let shifts = || tables.chain(node).filter_map(|above| tables.nodes[above].history);
        bits.has(node)
            || tables.nodes[node].history.is_some()
            || shifts().any(|it| bits.has(node + it))
    };
    let is_told = |&state: &usize| {
        tables.nodes[state].kind != Kind::Leaf
            && tables.is_finished(bits, state)
            && session.arrival.as_ref().is_none_or(|arrival| !arrival.finished.contains(&state))
    };
    let invocation = |Invocation { invoke, id, invoked }: &Invocation| InvocationImage {
        state: name(tables, tables.invokes[*invoke].state),
        name: tables.invokes[*invoke].name.text(),
        id: id.clone(),
        invoked: match invoked {
            Invoked::Ended => InvokedImage::Ended,
            Invoked::Service(service) => InvokedImage::Service(service.clone()),
            Invoked::Chart(child) => {
                let image = capture(child.chart.tables(), &child.memory, problems);
                InvokedImage::Chart(child.source.clone(), Box::new(image))
            }
        },
    };
    let unnamed = tables.all().filter(|node| tables.clues.contains_key(node));
    Details {
        digest: tables.digest,
        seed: session.seed,
        unnamed: unnamed.filter(is_mentioned).filter_map(clues).collect(),
        finished: bits.members(tables.all()).filter(is_told).map(|it| name(tables, it)).collect(),
        script,
        invocations: session.invocations.iter().map(invocation).collect(),
    }
}
