//! An instance by names. Reloading and snapshots both carry one from a chart to another version.

mod bytes;
mod describe;
mod reload;
mod snapshot;

#[cfg(feature = "serde")]
pub(crate) use bytes::{value_from_bytes, value_to_bytes};

pub use describe::describe_snapshot;

use crate::bits::Bits;
use crate::memory::Memory;
use crate::run::Run;
use crate::scxml::{Event, Name, Session};
use crate::sync::mark_if_free;
use crate::tables::{ROOT, Tables};
use crate::{EventKey, Host, Value, scxml, sync};

/// Lists of states are in document order.
#[derive(Default)]
struct Image<'a> {
    active: Vec<&'a str>,
    /// Each state with a history, and what it remembers.
    history: Vec<(&'a str, Vec<&'a str>)>,
    /// With the property's bit.
    properties: Vec<(&'a str, bool, Value)>,
    /// The pending events of a synchronous chart.
    events: Vec<&'a str>,
    /// Its events have no keys.
    session: Option<Session>,
}

/// An image in the terms of a chart. The configuration may still lack states.
struct Transplant<'a> {
    memory: Memory,
    /// The active states that could stay, and their ancestors.
    wanted: Vec<u64>,
    /// Those that could not, innermost first.
    lost: Vec<&'a str>,
}

fn rename_events(session: &mut Session, rename: impl Fn(&Event) -> Name) {
    let queued = session.queue.iter_mut().map(|(_, event)| event);
    for event in queued.chain(&mut session.event) {
        event.name = rename(event);
    }
}

impl<'a> Image<'a> {
    fn of(tables: &'a Tables, memory: &Memory) -> Self {
        let bits = &memory.bits;
        let remembered = |state: usize| {
            let shift = tables.nodes[state].history?;
            let nodes = tables.below(state).filter(|node| bits.has(node + shift));
            Some((tables.id(state), nodes.map(|node| tables.id(node)).collect()))
        };
        let property =
            |(key, name)| (name, bits.has(tables.property_bit(key)), memory.get(tables, key));
        let is_pending =
            |&(key, _): &(EventKey, _)| memory.session.is_none() && bits.has(tables.event_bit(key));
        let mut session = memory.session.as_deref().cloned();
        if let Some(session) = &mut session {
            rename_events(session, |event| Name::Other(event.name(tables).clone(), None));
        }
        Self {
            active: bits.members(tables.all()).map(|node| tables.id(node)).collect(),
            history: tables.all().filter_map(remembered).collect(),
            properties: tables.properties.iter().map(property).collect(),
            events: tables.events.iter().filter(is_pending).map(|(_, name)| name).collect(),
            session,
        }
    }

    /// Keeps what `tables` still have. They must be of the image's dialect.
    fn transplant(self, tables: &Tables) -> Transplant<'a> {
        let mut memory = Memory::new(tables);
        let mut set = vec![0; tables.layout.state_words];
        let state_named =
            |name| tables.find(name).filter(|&node| tables.nodes[node].kind.is_state());

        for (name, remembered) in self.history {
            let Some(state) = tables.find(name) else { continue };
            let Some(shift) = tables.nodes[state].history else { continue };
            for node in remembered.into_iter().rev().filter_map(state_named) {
                if tables.below(state).contains(&node) {
                    mark_if_free(tables, &mut set, node, state);
                }
            }
            for node in tables.below(state) {
                memory.bits.put(node + shift, set.has(node));
            }
            set.remove_all(tables.below(state));
        }

        // Inner states come first, so that one which has moved takes the instance with it.
        let mut lost = Vec::new();
        for &name in self.active.iter().rev() {
            match state_named(name) {
                Some(state) if mark_if_free(tables, &mut set, state, ROOT) => {
                    memory.bits.add(state);
                }
                _ => lost.push(name),
            }
        }
        set.put(ROOT, !self.active.is_empty());

        for (name, bit, value) in self.properties {
            if let Some(key) = tables.properties.find(name) {
                memory.set(tables, key, value);
                if self.session.is_some() {
                    memory.bits.put(tables.property_bit(key), bit);
                }
            }
        }
        for key in self.events.into_iter().filter_map(|name| tables.events.find(name)) {
            memory.bits.add(tables.event_bit(key));
        }
        memory.session = self.session.map(|mut session| {
            rename_events(&mut session, |old| {
                Event::named(tables, old.name(tables), old.origin).name
            });
            let top = memory.bits.first_in(tables.below(ROOT)).map(|state| &tables.nodes[state]);
            let is_done = top.is_some_and(|top| top.is_final && top.parent == ROOT);
            session.result = is_done.then(|| session.result.take().unwrap_or_default());
            Box::new(session)
        });
        Transplant { memory, wanted: set, lost }
    }
}

/// Enters what a transplanted configuration lacks.
fn complete<H: Host + ?Sized>(run: &mut Run<'_, H>, wanted: &[u64]) {
    if !wanted.has(ROOT) {
        return;
    }
    if run.memory.session.is_some() {
        scxml::complete(run, wanted);
    } else {
        sync::complete(run, wanted);
    }
}
