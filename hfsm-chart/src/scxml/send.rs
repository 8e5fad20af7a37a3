//! `<send>` and the data that events carry.

use std::sync::Arc;
use std::time::Duration;

use super::execute::{EXECUTION, Executed};
use super::interpreter::Interpreter;
use crate::content::{Code, Given, Param, Payload, Send, parse_delay};
use crate::control::ChartControl;
use crate::errors::Place;
use crate::event::{Event, Name, Origin, PROCESSOR, Route, address};
use crate::expr::{Evaluated, text_of};
use crate::host::Host;
use crate::memory::{Invocation, Invoked};
use crate::service::{SentEvent, Service};
use crate::tables::ROOT;
use crate::value::Value;

const INTERNAL: &str = "#_internal";

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    pub(super) fn send(&mut self, place: Place, send: &Send) -> Executed {
        let mut send_id = send.id.clone();
        if send.id_location.is_some() {
            // No id in a file can hold a space.
            send_id = Some(format!("send {}", self.next_id()).into());
        }
        let (mut event, delay) = self
            .prepare(send, send_id.as_ref())
            .map_err(|reason| self.raise_error(EXECUTION, place, reason, send_id.clone()))?;
        event.send_id = send_id;
        if delay.is_zero() {
            if let Some(event) = self.deliver(place, event)? {
                let session = self.session();
                session.enqueue(session.now, event);
            }
        } else {
            let session = self.session();
            let due = session.now.saturating_add(delay);
            session.enqueue(due, Event { origin: Origin::Delayed, ..event });
        }
        Ok(())
    }

    pub(super) fn next_id(&mut self) -> u64 {
        let session = self.session();
        session.generated_ids = session.generated_ids.wrapping_add(1);
        session.generated_ids
    }

    fn prepare(&mut self, send: &Send, send_id: Option<&Arc<str>>) -> Evaluated<(Event, Duration)> {
        if let (Some(location), Some(id)) = (&send.id_location, send_id) {
            self.evaluator().assign(location, &Code::constant(id.clone()))?;
        }
        let processor = send.processor.as_ref().map(|code| self.text(code)).transpose()?;
        let processor = processor.filter(|kind| !matches!(&**kind, PROCESSOR | "scxml"));
        let target = send.target.as_ref().map(|code| self.text(code)).transpose()?;
        let target = target.filter(|it| processor.is_some() || **it != address(self.session().id));
        let delay = match &send.delay {
            Given::Fixed(delay) => *delay,
            Given::Computed(code) => match self.evaluator().value(code)? {
                Value::Number(milliseconds) => Duration::try_from_secs_f64(milliseconds / 1e3).ok(),
                other => parse_delay(&text_of(&other)),
            }
            .ok_or("the delay is not a time such as `2s` or `150ms`")?,
        };
        let name = match &send.event {
            Given::Fixed(event) => Name::Known(*event),
            Given::Computed(code) => match self.text(code)? {
                name if name.is_empty() && processor.is_none() => {
                    return Err("no `event` to send".into());
                }
                name => self.tables.event_named(&name),
            },
        };
        let mut event = Event::new(name, Origin::Sent, self.payload(&send.payload)?);
        if target.is_some() || processor.is_some() {
            event.route = Some(Box::new(Route { target, processor, ..Route::default() }));
        }
        Ok((event, delay))
    }

    /// Gives the event back if it is for this chart. Its `<send>` is long past, so a failure is
    /// placed at the root.
    pub(super) fn deliver_delayed(&mut self, event: Event) -> Option<Event> {
        self.deliver(self.tables.nodes[ROOT].place, event).ok()?
    }

    /// Gives the event back if it is for this chart's external queue.
    #[inline]
    fn deliver(&mut self, place: Place, event: Event) -> Executed<Option<Event>> {
        if event.is_outgoing() {
            return self.deliver_elsewhere(place, event).map(|()| None);
        }
        self.give_to_host(place, &event, None).map(|()| Some(event))
    }

    fn deliver_elsewhere(&mut self, place: Place, event: Event) -> Executed {
        let route = event.route.as_deref().filter(|route| route.processor.is_none());
        let Some(target) = route.and_then(|route| route.target.clone()) else {
            return self.give_to_host(place, &event, None);
        };
        if *target == *INTERNAL {
            self.raise(Event { origin: Origin::Raised, route: None, ..event });
            return Ok(());
        }
        if let Some(parent) = &mut self.parent
            && (*target == *"#_parent" || *target == address(parent.session_id))
        {
            parent.outbox.push(event);
            return Ok(());
        }
        let is_meant = |invocation: &Invocation| {
            target.strip_prefix("#_") == Some(&invocation.id)
                || invocation.session().is_some_and(|child| *target == address(child.id))
        };
        let session = self.session();
        let Some(meant) = session.invocations.iter().position(is_meant) else {
            return self.give_to_host(place, &event, None);
        };
        if matches!(session.invocations[meant].invoked, Invoked::Ended) {
            let reason = format!("`{target}` has ended");
            return Err(self.raise_error("error.communication", place, reason, event.send_id));
        }
        self.send_to_invocation(place, meant, event)
    }

    pub(super) fn send_to_invocation(
        &mut self,
        place: Place,
        index: usize,
        event: Event,
    ) -> Executed {
        let tables = self.tables;
        let session = self.session();
        match &mut session.invocations[index].invoked {
            Invoked::Chart(child) => {
                let name = child.chart.tables().event_named(tables.name_of(&event.name));
                let route = Route {
                    sender: Some(session.id),
                    invoke_id: event.invoke_id().cloned(),
                    ..Route::default()
                };
                let origin =
                    if event.origin == Origin::Delayed { Origin::Sent } else { event.origin };
                let event = Event { name, origin, route: Some(Box::new(route)), ..event };
                if let Some(inner) = child.memory.session_mut() {
                    inner.enqueue(session.now, event);
                }
                Ok(())
            }
            Invoked::Service(service) => {
                let service = service.clone();
                self.give_to_host(place, &event, Some(&service))
            }
            Invoked::Ended => Ok(()),
        }
    }

    #[inline]
    fn give_to_host(&mut self, place: Place, event: &Event, service: Option<&Service>) -> Executed {
        let route = event.route.as_deref();
        let sent = SentEvent {
            name: self.tables.name_of(&event.name),
            data: &event.data,
            target: route.and_then(|route| route.target.as_deref()),
            kind: route.and_then(|route| route.processor.as_deref()),
            id: event.send_id.as_deref(),
            service,
        };
        let mut control = ChartControl { chart: self.run.chart, memory: self.run.memory };
        self.run.host.sent(&sent, &mut control).map_err(|error| {
            let is_session =
                sent.kind.is_none() && sent.target.is_some_and(|it| it.starts_with("#_"));
            let name = if is_session { "error.communication" } else { EXECUTION };
            self.raise_error(name, place, error.to_string(), event.send_id.clone())
        })
    }

    pub(super) fn text(&mut self, code: &Code) -> Evaluated<Arc<str>> {
        self.evaluator().value(code).map(|value| text_of(&value))
    }

    fn payload(&mut self, payload: &Payload) -> Evaluated {
        match payload {
            Payload::None => Ok(Value::Undefined),
            Payload::Content(code) => self.evaluator().value(&code.item),
            Payload::Fields(params) => self.object_of(params),
        }
    }

    pub(super) fn object_of(&mut self, params: &[Param]) -> Evaluated {
        let mut object = self.session().spare_objects.pop().unwrap_or_default();
        for Param { name, value, .. } in params {
            let value = self.evaluator().value(&value.item)?;
            object.fields_mut().set(name.clone(), value);
        }
        self.evaluator().built(Value::Object(object))
    }

    /// Unlike `<send>`, `<donedata>` only leaves out the parts that fail.
    pub(super) fn done_data(&mut self, payload: &Payload) -> Value {
        match payload {
            Payload::None => Value::Undefined,
            Payload::Content(code) => {
                self.attempt(code.place, |data| data.value(&code.item)).unwrap_or_default()
            }
            Payload::Fields(params) => {
                let mut object = self.session().spare_objects.pop().unwrap_or_default();
                for Param { name, value, .. } in params {
                    if let Ok(value) = self.attempt(value.place, |data| data.value(&value.item)) {
                        object.fields_mut().set(name.clone(), value);
                    }
                }
                if object.is_empty() {
                    return Value::Undefined;
                }
                self.attempt(params[0].value.place, |data| data.built(object.into()))
                    .unwrap_or_default()
            }
        }
    }
}
