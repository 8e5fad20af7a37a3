//! SCXML's events, and the queues in which they wait.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::limits;
use crate::value::Value;

/// The one event I/O processor.
pub(crate) const PROCESSOR: &str = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

/// The target by which a session is reached.
pub(crate) fn address(session_id: u64) -> String {
    format!("#_scxml_{session_id}")
}

/// `_ioprocessors`.
pub(crate) fn processors(address: String) -> Value {
    let processor = Value::object([("location", address)]);
    Value::object([(PROCESSOR, processor.clone()), ("scxml", processor)])
}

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
    Known(usize),
    /// A name that the file does not mention, and its longest prefix that the file does.
    Other(Arc<str>, Option<usize>),
}

/// Where an event has come from or is going, if that is outside its session.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Route {
    pub sender: Option<u64>,
    pub invoke_id: Option<Arc<str>>,
    pub target: Option<Arc<str>>,
    /// A `type` other than SCXML's own.
    pub processor: Option<Arc<str>>,
}

#[derive(Clone)]
pub(crate) struct Event {
    pub name: Name,
    pub origin: Origin,
    pub send_id: Option<Arc<str>>,
    pub data: Value,
    pub route: Option<Box<Route>>,
}

impl Event {
    #[inline]
    pub fn new(name: Name, origin: Origin, data: Value) -> Self {
        Self { name, origin, send_id: None, data, route: None }
    }

    /// The most exact of the chart's events that matches it.
    #[inline]
    pub fn key(&self) -> Option<usize> {
        match self.name {
            Name::Known(key) => Some(key),
            Name::Other(_, prefix) => prefix,
        }
    }

    pub fn invoke_id(&self) -> Option<&Arc<str>> {
        self.route.as_ref()?.invoke_id.as_ref()
    }

    pub fn sender(&self) -> Option<u64> {
        self.route.as_ref()?.sender
    }

    /// Whether it is a delayed event for somebody else.
    pub fn is_outgoing(&self) -> bool {
        self.route.as_ref().is_some_and(|route| route.target.is_some() || route.processor.is_some())
    }

    #[inline]
    fn size(&self) -> usize {
        let name = if let Name::Other(name, _) = &self.name { name.len() } else { 0 };
        let texts = self.route.iter().flat_map(|route| [&route.target, &route.processor]).flatten();
        let data = self.data.size().unwrap_or(limits::VALUE_SIZE);
        name + data + texts.map(|text| text.len()).sum::<usize>()
    }
}

/// Events, by the time at which each is due and then by arrival.
#[derive(Clone, Default)]
pub(crate) struct Queue {
    rows: VecDeque<Row>,
    size: usize,
}

#[derive(Clone)]
struct Row {
    due: Duration,
    size: usize,
    event: Event,
}

impl Queue {
    pub fn with_capacity(events: usize) -> Self {
        Self { rows: VecDeque::with_capacity(events), size: 0 }
    }

    /// False if there is no room.
    #[inline]
    pub fn push(&mut self, due: Duration, event: Event) -> bool {
        let has_room = self.rows.len() < limits::QUEUE;
        let size = if has_room { event.size() } else { 0 };
        let has_room = has_room && self.size + size <= limits::QUEUE_SIZE;
        if has_room {
            self.insert(Row { due, size, event });
        }
        has_room
    }

    /// For an event that has had its place in another queue, which may have known no limit of size.
    pub fn carry_over(&mut self, due: Duration, event: Event) {
        self.insert(Row { due, size: event.size(), event });
    }

    #[inline]
    fn insert(&mut self, row: Row) {
        self.size += row.size;
        if self.rows.back().is_none_or(|last| last.due <= row.due) {
            self.rows.push_back(row);
        } else {
            self.rows.insert(self.rows.partition_point(|waiting| waiting.due <= row.due), row);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Event> {
        let row = self.rows.pop_front()?;
        self.size -= row.size;
        Some(row.event)
    }

    #[inline]
    pub fn next_due(&self) -> Option<Duration> {
        self.rows.front().map(|row| row.due)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Duration, &Event)> {
        self.rows.iter().map(|row| (row.due, &row.event))
    }

    pub fn retain(&mut self, keeps: impl Fn(&Event) -> bool) {
        self.rows.retain(|row| keeps(&row.event));
        self.size = self.rows.iter().map(|row| row.size).sum();
    }

    #[inline]
    pub fn clear(&mut self) {
        self.rows.clear();
        self.size = 0;
    }
}
