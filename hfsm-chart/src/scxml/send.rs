//! `<send>` and the data that events carry.

use std::sync::Arc;
use std::time::Duration;

use super::execute::{EXECUTION, Executed};
use super::{Event, Interpreter, Origin, PROCESSOR};
use crate::content::{Given, Payload, Place, Send, parse_delay};
use crate::expr::{Evaluated, Expr, text_of, within_limits};
use crate::{Host, Value};

enum Target {
    Internal,
    External,
    /// Another session, of which there are none.
    Unreachable(Arc<str>),
}

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    pub(super) fn send(&mut self, place: Place, send: &Send) -> Executed {
        let mut send_id = send.id.clone();
        if send.id_location.is_some() {
            let session = self.session();
            session.generated_ids = session.generated_ids.wrapping_add(1);
            // No id in a file can hold a space.
            send_id = Some(format!("send {}", session.generated_ids).into());
        }
        let (mut event, target, delay) = self
            .prepare(send, send_id.as_ref())
            .map_err(|reason| self.raise_error(EXECUTION, place, reason, send_id.clone()))?;
        event.send_id = send_id;
        match target {
            Target::Unreachable(target) => {
                let reason = format!("there is no session `{target}` to send to");
                return Err(self.raise_error("error.communication", place, reason, event.send_id));
            }
            Target::Internal if delay.is_zero() => {
                self.raise(Event { origin: Origin::Raised, ..event });
            }
            Target::Internal | Target::External => {
                event.origin = if delay.is_zero() { Origin::Sent } else { Origin::Delayed };
                let session = self.session();
                session.enqueue(session.now.saturating_add(delay), event);
            }
        }
        Ok(())
    }

    fn prepare(
        &mut self,
        send: &Send,
        send_id: Option<&Arc<str>>,
    ) -> Evaluated<(Event, Target, Duration)> {
        if let (Some(location), Some(id)) = (&send.id_location, send_id) {
            self.evaluator().assign(location, id.clone().into())?;
        }
        if let Some(processor) = &send.processor {
            let processor = self.text(processor)?;
            if !matches!(&*processor, PROCESSOR | "scxml") {
                return Err(format!("`{processor}` is not a supported type of <send>"));
            }
        }
        let target = match &send.target {
            Some(target) => self.target(target)?,
            None => Target::External,
        };
        let delay = match &send.delay {
            Given::Fixed(delay) => *delay,
            Given::Computed(expr) => match self.evaluator().value(expr)? {
                Value::Number(milliseconds) => Duration::try_from_secs_f64(milliseconds / 1e3).ok(),
                other => parse_delay(&text_of(&other)),
            }
            .ok_or("the delay is not a time such as `2s` or `150ms`")?,
        };
        let event = match &send.event {
            Given::Fixed(key) => Event::new(*key, Origin::Sent),
            Given::Computed(expr) => Event::named(self.tables, &self.text(expr)?, Origin::Sent),
        };
        Ok((Event { data: self.payload(&send.payload)?, ..event }, target, delay))
    }

    fn text(&mut self, expr: &Expr) -> Evaluated<Arc<str>> {
        self.evaluator().value(expr).map(|value| text_of(&value))
    }

    fn target(&mut self, expr: &Expr) -> Evaluated<Target> {
        let target = self.text(expr)?;
        match &*target {
            "#_internal" => Ok(Target::Internal),
            address if address == self.session().address() => Ok(Target::External),
            address if address.starts_with("#_") => Ok(Target::Unreachable(target)),
            _ => Err(format!("`{target}` is not a supported target of <send>")),
        }
    }

    fn payload(&mut self, payload: &Payload) -> Evaluated {
        match payload {
            Payload::None => Ok(Value::Undefined),
            Payload::Content(expr) => self.evaluator().value(&expr.item),
            Payload::Fields(fields) => {
                let mut object = self.session().empty_object();
                for (name, expr) in fields {
                    let value = self.evaluator().value(&expr.item)?;
                    object.set(name.clone(), value);
                }
                within_limits(Value::Object(object))
            }
        }
    }

    /// Unlike `<send>`, `<donedata>` only leaves out the parts that fail.
    pub(super) fn done_data(&mut self, payload: &Payload) -> Value {
        match payload {
            Payload::None => Value::Undefined,
            Payload::Content(expr) => self.evaluate(expr.place, &expr.item).unwrap_or_default(),
            Payload::Fields(fields) => {
                let mut object = self.session().empty_object();
                for (name, expr) in fields {
                    if let Ok(value) = self.evaluate(expr.place, &expr.item) {
                        object.set(name.clone(), value);
                    }
                }
                if object.is_empty() {
                    return Value::Undefined;
                }
                let object = within_limits(Value::Object(object));
                self.check(fields[0].1.place, object).unwrap_or_default()
            }
        }
    }
}
