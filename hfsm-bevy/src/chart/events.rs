//! The events that go to charts, and come from them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use hfsm_chart::{SentEvent, Value};

/// An entity event for every [`Statechart`](crate::Statechart) of the entity.
///
/// An SCXML chart reacts at once. A synchronous chart takes it in its next step, in one set with
/// the other events since its last. Either way it counts for [`Cadence::on_event`](hfsm::Cadence).
#[derive(EntityEvent, Clone, Debug)]
pub struct ChartEvent {
    /// The entity.
    pub entity: Entity,
    name: Cow<'static, str>,
    data: Value,
}

impl ChartEvent {
    /// The event `name`. As with [`Instance::send_named`](hfsm_chart::Instance::send_named), the chart need not mention it.
    #[must_use]
    pub fn new(entity: Entity, name: impl Into<Cow<'static, str>>) -> Self {
        Self { entity, name: name.into(), data: Value::Undefined }
    }

    /// The same event, with a value for SCXML's `_event.data`.
    #[must_use]
    pub fn with_data(self, data: impl Into<Value>) -> Self {
        Self { data: data.into(), ..self }
    }

    /// The event's name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value; undefined if it was given none.
    #[must_use]
    pub fn data(&self) -> &Value {
        &self.data
    }
}

/// A global event for every `Statechart<H>`, which each takes as a [`ChartEvent`].
#[derive(Event)]
pub struct ChartBroadcast<H: 'static = ()> {
    pub(super) event: ChartEvent,
    host: PhantomData<fn() -> H>,
}

impl<H> ChartBroadcast<H> {
    /// The event `name`, which a chart need not mention.
    #[must_use]
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        Self { event: ChartEvent::new(Entity::PLACEHOLDER, name), host: PhantomData }
    }

    /// The same event, with a value for SCXML's `_event.data`.
    #[must_use]
    pub fn with_data(self, data: impl Into<Value>) -> Self {
        Self { event: self.event.with_data(data), ..self }
    }
}

impl<H> fmt::Debug for ChartBroadcast<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ChartBroadcast").field(&self.event.name).field(&self.event.data).finish()
    }
}

/// An entity event: the entity's chart has made a `<send>` with a `target` or a `type` that is not its own.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ChartSent {
    /// The entity.
    pub entity: Entity,
    /// The event's name.
    pub name: String,
    /// Its `<content>`, or an object of its `<param>`s and `namelist`; undefined if it has none.
    pub data: Value,
    /// Its `target`.
    pub target: Option<String>,
    /// Its `type`.
    pub kind: Option<String>,
}

impl ChartSent {
    /// The entity event for `event`, for a host that has a [`sent`](crate::ChartHost::sent) of its own.
    #[must_use]
    pub fn new(entity: Entity, event: &SentEvent<'_>) -> Self {
        let [target, kind] = [event.target, event.kind].map(|text| text.map(str::to_owned));
        Self { entity, name: event.name.to_owned(), data: event.data.clone(), target, kind }
    }
}
