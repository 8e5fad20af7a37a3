//! All that differs between two instances of a chart. An invoked chart has all of it too, inside its
//! parent's.

use std::sync::Arc;
use std::time::Duration;

use hfsm::Kind;

use crate::bits::Bits;
use crate::chart::Chart;
use crate::dialect::Dialect;
use crate::errors::ExecutionError;
use crate::event::{Event, Name, Origin, Queue, Route};
use crate::keys::{EventKey, PropertyKey, StateKey};
use crate::script::Script;
use crate::service::Service;
use crate::tables::{ROOT, Tables};
use crate::value::{Object, Value};

#[derive(Clone)]
pub(crate) struct Memory {
    /// See [`Layout`](crate::tables::Layout).
    pub bits: Box<[u64]>,
    /// By property, until the engine has them. A synchronous property that is missing or undefined
    /// here is just its bit.
    pub values: Box<[Value]>,
    pub mode: Mode,
}

#[derive(Clone)]
pub(crate) enum Mode {
    Synchronous {
        /// An event that came with data, which the next step is to report.
        refused: Option<u32>,
    },
    Scxml(Box<Session>),
}

/// What an SCXML instance has beside its bits and values.
#[derive(Clone, Default)]
pub(crate) struct Session {
    pub id: u64,
    pub seed: u64,
    /// The host's time.
    pub clock: Duration,
    /// The time of the event in hand. It catches up with `clock` during an update.
    pub now: Duration,
    /// External and delayed events.
    pub queue: Queue,
    /// `_event`.
    pub event: Option<Event>,
    pub generated_ids: u64,
    /// The done data, once the chart has finished.
    pub result: Option<Value>,
    /// The host has set data, which may enable an eventless transition.
    pub has_new_data: bool,
    pub has_overflowed: bool,
    pub script: Option<Box<Script>>,
    pub invocations: Vec<Invocation>,
    pub arrival: Option<Box<Arrival>>,
    /// The size of each property's value, where it is known. It keeps a change to a part of one short.
    pub sizes: Vec<Option<usize>>,
    /// The objects of past events, kept so that `<param>` need not allocate.
    pub spare_objects: Vec<Object>,
}

/// An `<invoke>` of an active state.
#[derive(Clone)]
pub(crate) struct Invocation {
    /// Its place among the chart's.
    pub invoke: usize,
    pub id: Arc<str>,
    pub invoked: Invoked,
}

#[derive(Clone)]
pub(crate) enum Invoked {
    Chart(Box<Child>),
    Service(Service),
    /// It has finished, or could not start.
    Ended,
}

#[derive(Clone)]
pub(crate) struct Child {
    pub chart: Chart,
    pub memory: Memory,
    /// The text of its `src` or `<content>`. It is empty for a chart that is written in place.
    pub source: Arc<str>,
}

/// What is left to do for an instance that has come from another version of its chart. It takes a
/// host, which a silent restore does not have.
#[derive(Clone, Default)]
pub(crate) struct Arrival {
    /// The states that could stay, and their ancestors.
    pub wanted: Vec<u64>,
    /// States that are marked active, so that the configuration is legal, but have not been entered.
    pub provisional: Vec<usize>,
    /// States that the edit has finished, innermost first.
    pub finished: Vec<usize>,
    /// The host's services that have lost their `<invoke>`.
    pub cancelled: Vec<Service>,
    pub reports: Vec<ExecutionError>,
}

impl Memory {
    pub fn new(tables: &Tables) -> Self {
        let values = if tables.uses_values { tables.properties.len() } else { 0 };
        Self {
            bits: vec![0; tables.layout.words].into(),
            values: vec![Value::Undefined; values].into(),
            mode: match tables.dialect {
                Dialect::Scxml => Mode::Scxml(Box::new(Session::new())),
                Dialect::Synchronous => Mode::Synchronous { refused: None },
            },
        }
    }

    #[inline]
    pub fn session(&self) -> Option<&Session> {
        if let Mode::Scxml(session) = &self.mode { Some(session) } else { None }
    }

    #[inline]
    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Mode::Scxml(session) = &mut self.mode { Some(session) } else { None }
    }

    #[inline]
    pub fn script(&self) -> Option<&Script> {
        self.session()?.script.as_deref()
    }

    #[inline]
    pub fn is_entered(&self) -> bool {
        self.bits.has(ROOT)
    }

    /// The bits, without the states that an arrival is still to enter.
    pub fn entered_states(&self) -> Box<[u64]> {
        let mut bits = self.bits.clone();
        let arrival = self.session().and_then(|session| session.arrival.as_deref());
        arrival.iter().flat_map(|it| &it.provisional).for_each(|&state| bits.put(state, false));
        bits
    }

    #[inline]
    pub fn is_active(&self, tables: &Tables, state: StateKey) -> bool {
        let node = tables.states.accept(state).and_then(|key| tables.nodes_by_key[key]);
        node.is_some_and(|node| self.bits.has(node))
    }

    #[inline]
    pub fn get(&self, tables: &Tables, property: PropertyKey) -> Value {
        match (tables.properties.accept(property), &self.mode) {
            (Some(property), _) => self.value(tables, property),
            (None, Mode::Synchronous { .. }) => Value::Bool(false),
            (None, Mode::Scxml(_)) => Value::Undefined,
        }
    }

    #[inline]
    pub fn value(&self, tables: &Tables, property: usize) -> Value {
        match (&self.mode, self.values.get(property)) {
            (Mode::Synchronous { .. }, None | Some(Value::Undefined)) => {
                Value::Bool(self.bits.has(tables.property_bit(property)))
            }
            (Mode::Scxml(session), _) if session.script.is_some() => {
                let name = tables.properties.name(property);
                let value = self.script().map(|script| script.get(name, false));
                value
                    .map(|value| value.unwrap_or_else(|why| format!("[{why}]").into()))
                    .unwrap_or_default()
            }
            (_, value) => value.cloned().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn set(&mut self, tables: &Tables, property: PropertyKey, value: Value) {
        if let Some(property) = tables.properties.accept(property) {
            self.put(tables, property, value);
        }
    }

    /// Sets a property from outside the chart.
    #[inline]
    pub fn put(&mut self, tables: &Tables, property: usize, value: Value) {
        match &mut self.mode {
            Mode::Synchronous { .. } => {
                self.bits.put(tables.property_bit(property), value.is_truthy());
                if self.values.is_empty() && !matches!(value, Value::Bool(_)) {
                    self.values = vec![Value::Undefined; tables.properties.len()].into();
                }
            }
            Mode::Scxml(session) => {
                self.bits.add(tables.property_bit(property));
                self.bits.add(tables.layout.assigned.start + property);
                session.has_new_data = true;
                session.forget_size(property);
                if let Some(script) = &mut session.script {
                    return script.set(tables.properties.name(property), value);
                }
            }
        }
        if let Some(slot) = self.values.get_mut(property) {
            *slot = value;
        }
    }

    /// Takes an event from the host. An SCXML session queues it for the time that `due` gives.
    #[inline]
    pub fn send(&mut self, tables: &Tables, event: EventKey, data: Value, due: Due) {
        if let Some(event) = tables.events.accept(event) {
            self.receive(tables, Name::Known(event), data, due);
        }
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the file size bounds the count")]
    pub fn receive(&mut self, tables: &Tables, name: Name, data: Value, due: Due) {
        match (&mut self.mode, name) {
            (Mode::Synchronous { refused }, Name::Known(event)) => {
                self.bits.add(tables.event_bit(event));
                if !matches!(data, Value::Undefined) {
                    *refused = Some(event as u32);
                }
            }
            (Mode::Synchronous { .. }, Name::Other(..)) => {}
            (Mode::Scxml(session), name) => {
                session.enqueue(due(session), Event::new(name, Origin::Host, data));
            }
        }
    }

    /// Takes an event from the host's service `id`, or with no `name` its end. False if there is no
    /// such service.
    pub fn answer(
        &mut self,
        tables: &Tables,
        id: &str,
        name: Option<&str>,
        data: &Value,
        due: Duration,
    ) -> bool {
        let Some(session) = self.session_mut() else { return false };
        let is_meant =
            |it: &&mut Invocation| matches!(&it.invoked, Invoked::Service(it) if *it.id == *id);
        let Some(invocation) = session.invocations.iter_mut().find(is_meant) else {
            return session.invocations.iter_mut().any(|it| match &mut it.invoked {
                Invoked::Chart(child) => {
                    child.memory.answer(child.chart.tables(), id, name, data, due)
                }
                _ => false,
            });
        };
        let event = match name {
            Some(name) => invocation.event(tables.event_named(name), Origin::Host, data.clone()),
            None => invocation.end(tables, data.clone()),
        };
        session.enqueue(due, event);
        true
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

/// Dates an event from the host.
pub(crate) type Due = fn(&Session) -> Duration;

impl Session {
    const USUAL_EVENTS: usize = 4;

    pub fn new() -> Self {
        Self { queue: Queue::with_capacity(Self::USUAL_EVENTS), ..Self::default() }
    }

    #[inline]
    pub fn enqueue(&mut self, due: Duration, event: Event) {
        self.has_overflowed |= self.result.is_none() && !self.queue.push(due, event);
    }

    #[inline]
    pub fn forget_size(&mut self, property: usize) {
        if let Some(size) = self.sizes.get_mut(property) {
            *size = None;
        }
    }

    /// Whether an update has something to do or to tell, even if no event is due.
    #[inline]
    pub fn needs_update(&self) -> bool {
        self.has_new_data && self.result.is_none()
            || self.has_overflowed
            || self.arrival.is_some()
            || self.script.as_ref().is_some_and(|script| !script.faults.is_empty())
    }

    /// When it, or a chart that it has invoked, next has something to do.
    #[inline]
    pub fn next_due(&self) -> Option<Duration> {
        if self.needs_update() {
            return Some(self.now);
        }
        match (self.queue.next_due(), self.next_child()) {
            (Some(own), Some((child, _))) => Some(own.min(child)),
            (own, child) => own.or(child.map(|child| child.0)),
        }
    }

    /// The invocation whose chart is due first, and when.
    #[inline]
    pub fn next_child(&self) -> Option<(Duration, usize)> {
        let due = |(place, invocation): (_, &Invocation)| {
            Some((invocation.session()?.next_due()?, place))
        };
        self.invocations.iter().enumerate().filter_map(due).min()
    }

    /// The invocations that are running, at any depth.
    pub fn running(&self) -> Vec<&Invocation> {
        let own = self.invocations.iter().filter(|it| !matches!(it.invoked, Invoked::Ended));
        let mut running: Vec<_> = own.collect();
        let sessions = self.invocations.iter().filter_map(Invocation::session);
        running.extend(sessions.flat_map(Self::running));
        running
    }

    pub fn services(&self) -> impl Iterator<Item = &Service> {
        self.running().into_iter().filter_map(|invocation| match &invocation.invoked {
            Invoked::Service(service) => Some(service),
            _ => None,
        })
    }
}

impl Invocation {
    pub fn session(&self) -> Option<&Session> {
        if let Invoked::Chart(child) = &self.invoked { child.memory.session() } else { None }
    }

    /// An event from it, for the chart that has invoked it.
    pub fn event(&self, name: Name, origin: Origin, data: Value) -> Event {
        let (sender, invoke_id) = (self.session().map(|it| it.id), Some(self.id.clone()));
        let route = Route { sender, invoke_id, ..Route::default() };
        Event { route: Some(Box::new(route)), ..Event::new(name, origin, data) }
    }

    /// Ends it, and gives the event that says so.
    pub fn end(&mut self, tables: &Tables, data: Value) -> Event {
        let name = tables.event_named(&format!("done.invoke.{}", self.id));
        let event = self.event(name, Origin::Platform, data);
        self.invoked = Invoked::Ended;
        event
    }
}
