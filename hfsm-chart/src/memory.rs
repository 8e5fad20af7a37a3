use std::time::Duration;

use hfsm::Kind;

use crate::bits::Bits;
use crate::scxml::{Event, Origin, Session};
use crate::tables::{ROOT, Tables};
use crate::{Dialect, EventKey, PropertyKey, StateKey, Value};

/// All that differs between two instances of a chart.
#[derive(Clone)]
pub(crate) struct Memory {
    /// See [`Layout`](crate::tables::Layout).
    pub bits: Box<[u64]>,
    /// By property. A synchronous property that is missing or undefined here is just its bit.
    pub values: Box<[Value]>,
    /// Present in SCXML only.
    pub session: Option<Box<Session>>,
}

impl Memory {
    pub fn new(tables: &Tables) -> Self {
        let is_scxml = tables.dialect == Dialect::Scxml;
        let values = if tables.uses_values { tables.properties.len() } else { 0 };
        Self {
            bits: vec![0; tables.layout.words].into(),
            values: vec![Value::Undefined; values].into(),
            session: is_scxml.then(|| Box::new(Session::new())),
        }
    }

    #[inline]
    pub fn is_entered(&self) -> bool {
        self.bits.has(ROOT)
    }

    #[inline]
    pub fn is_active(&self, tables: &Tables, state: StateKey) -> bool {
        tables.states.accepts(state)
            && tables.node_of(state).is_some_and(|node| self.bits.has(node))
    }

    #[inline]
    pub fn get(&self, tables: &Tables, property: PropertyKey) -> Value {
        let is_known = tables.properties.accepts(property);
        match self.values.get(property.index()).filter(|_| is_known) {
            None | Some(Value::Undefined) if self.session.is_none() => {
                Value::Bool(is_known && self.bits.has(tables.property_bit(property)))
            }
            value => value.cloned().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn set(&mut self, tables: &Tables, property: PropertyKey, value: Value) {
        if !tables.properties.accepts(property) {
            return;
        }
        let bit = self.session.is_some() || value.is_truthy();
        self.bits.put(tables.property_bit(property), bit);
        if let Some(session) = &mut self.session {
            session.has_new_data = true;
        }
        if self.values.is_empty() && !matches!(value, Value::Bool(_)) {
            self.values = vec![Value::Undefined; tables.properties.len()].into();
        }
        if let Some(slot) = self.values.get_mut(property.index()) {
            *slot = value;
        }
    }

    /// Takes an event from the host. An SCXML session queues it for the time that `due` gives.
    #[inline]
    pub fn send(
        &mut self,
        tables: &Tables,
        event: EventKey,
        data: Value,
        due: fn(&Session) -> Duration,
    ) {
        if !tables.events.accepts(event) {
            return;
        }
        match &mut self.session {
            None => self.bits.add(tables.event_bit(event)),
            Some(session) => {
                session.enqueue(due(session), Event { data, ..Event::new(event, Origin::Host) });
            }
        }
    }

    pub fn send_named(
        &mut self,
        tables: &Tables,
        name: &str,
        data: Value,
        due: fn(&Session) -> Duration,
    ) {
        if let Some(session) = &mut self.session {
            session
                .enqueue(due(session), Event { data, ..Event::named(tables, name, Origin::Host) });
        } else if let Some(event) = tables.events.find(name) {
            self.bits.add(tables.event_bit(event));
        }
    }

    /// Notes what is active in `state`, if it has a history.
    #[inline]
    pub fn remember(&mut self, tables: &Tables, state: usize) {
        let Some(shift) = tables.nodes[state].history else { return };
        for node in tables.subtree(state) {
            self.bits.put(node + shift, self.bits.has(node));
        }
    }

    /// Whether the parent of `history` has been exited, and so there is something to recall.
    pub fn remembers(&self, tables: &Tables, history: usize) -> bool {
        self.recall(tables, history, ROOT).is_some()
    }

    /// The first state from `from` on that `history` leads back to.
    pub fn recall(&self, tables: &Tables, history: usize, from: usize) -> Option<usize> {
        let parent = tables.nodes[history].parent;
        let shift = tables.nodes[parent].history?;
        let range = from.max(parent + 1) + shift..tables.nodes[parent].end + shift;
        self.bits.members(range).map(|bit| bit - shift).find(|&state| {
            match tables.nodes[history].kind {
                // Not always a leaf: a reload may have given it sub-states.
                Kind::DeepHistory => {
                    self.bits.first_in(state + 1 + shift..tables.nodes[state].end + shift).is_none()
                }
                _ => tables.nodes[state].parent == parent,
            }
        })
    }
}
