use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::tables::Tables;
use crate::{EventKey, Object, Value, limits};

/// The one event I/O processor.
pub(crate) const PROCESSOR: &str = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Host,
    /// By `<send>`, at once.
    Sent,
    /// By `<send>` with a delay, so that `<cancel>` can still stop it.
    Delayed,
    Raised,
    /// An error or done event.
    Platform,
}

#[derive(Clone)]
pub(crate) enum Name {
    Known(EventKey),
    /// A name that the file does not mention, and its longest prefix that the file does.
    Other(Arc<str>, Option<EventKey>),
}

#[derive(Clone)]
pub(crate) struct Event {
    pub name: Name,
    pub origin: Origin,
    pub send_id: Option<Arc<str>>,
    pub data: Value,
}

impl Event {
    pub fn new(key: EventKey, origin: Origin) -> Self {
        Self { name: Name::Known(key), origin, send_id: None, data: Value::Undefined }
    }

    pub fn named(tables: &Tables, name: &str, origin: Origin) -> Self {
        let name = match tables.longest_event_prefix(name) {
            Some(key) if **tables.events.name(key.index()) == *name => Name::Known(key),
            prefix => Name::Other(name.into(), prefix),
        };
        Self { name, origin, send_id: None, data: Value::Undefined }
    }

    pub fn name<'a>(&'a self, tables: &'a Tables) -> &'a Arc<str> {
        match &self.name {
            Name::Known(key) => tables.events.name(key.index()),
            Name::Other(name, _) => name,
        }
    }

    /// The most exact key that matches it.
    pub fn key(&self) -> Option<EventKey> {
        match self.name {
            Name::Known(key) => Some(key),
            Name::Other(_, prefix) => prefix,
        }
    }
}

/// What an SCXML instance has beside its bits and values.
#[derive(Clone, Default)]
pub(crate) struct Session {
    pub id: u64,
    /// The host's time.
    pub clock: Duration,
    /// The time of the event in hand. It catches up with `clock` during an update.
    pub now: Duration,
    /// External and delayed events, by the time at which each is due and then by arrival.
    pub queue: VecDeque<(Duration, Event)>,
    /// `_event`.
    pub event: Option<Event>,
    pub generated_ids: u64,
    /// The done data, once the chart has finished.
    pub result: Option<Value>,
    /// The host has set data, which may enable an eventless transition.
    pub has_new_data: bool,
    pub has_overflowed: bool,
    /// The objects of past events, kept so that `<param>` need not allocate.
    spare_objects: Vec<Object>,
}

impl Session {
    const USUAL_EVENTS: usize = 4;
    const MOST_SPARE_OBJECTS: usize = 64;

    pub fn new() -> Self {
        Self { queue: VecDeque::with_capacity(Self::USUAL_EVENTS), ..Self::default() }
    }

    /// The target by which the session reaches itself.
    pub fn address(&self) -> String {
        format!("#_scxml_{}", self.id)
    }

    pub fn enqueue(&mut self, due: Duration, event: Event) {
        if self.result.is_some() {
            return;
        }
        if self.queue.len() >= limits::QUEUE {
            self.has_overflowed = true;
            return;
        }
        let place = self.queue.partition_point(|waiting| waiting.0 <= due);
        self.queue.insert(place, (due, event));
    }

    pub fn set_event(&mut self, event: Event) {
        if let Some(Event { data: Value::Object(object), .. }) = self.event.replace(event)
            && self.spare_objects.len() < Self::MOST_SPARE_OBJECTS
        {
            self.spare_objects.extend(object.recycle());
        }
    }

    pub fn empty_object(&mut self) -> Object {
        self.spare_objects.pop().unwrap_or_default()
    }
}
