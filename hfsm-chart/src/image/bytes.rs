//! The body of a chart's snapshot: the fields of [`Image`] in order. A list starts with its length,
//! and an optional part with a flag. Saved games hold these bytes, so the form is fixed.

use std::sync::Arc;
use std::time::Duration;

use hfsm::__private::{Malformed, Reader, Writer};
use hfsm::{SnapshotError, StateNames};

use super::Image;
use crate::scxml::{Event, Name, Origin, Session};
use crate::{Object, Value, limits};

type Read<T> = Result<T, Malformed>;
type Written = Result<(), SnapshotError>;

/// Room for the deepest value that a chart builds, inside an event inside `_event`, and for JSON.
const DEPTH: usize = 4 * limits::EXPRESSION_DEPTH;

const ORIGINS: [Origin; 5] =
    [Origin::Host, Origin::Sent, Origin::Delayed, Origin::Raised, Origin::Platform];

impl<'a> Image<'a> {
    pub fn write(&self, out: &mut Writer<'_>) -> Written {
        write_names(out, &self.active);
        out.count(self.history.len());
        for (state, remembered) in &self.history {
            out.text(state);
            write_names(out, remembered);
        }
        out.count(self.properties.len());
        for (name, bit, value) in &self.properties {
            out.text(name);
            out.byte((*bit).into());
            write_value(out, value, DEPTH, name)?;
        }
        write_names(out, &self.events);
        write_optional(out, self.session.as_ref(), write_session)
    }

    pub fn read(mut from: Reader<'a>) -> Read<Self> {
        let image = Self {
            active: list(&mut from, Reader::text)?,
            history: list(&mut from, |from| Ok((from.text()?, list(from, Reader::text)?)))?,
            properties: list(&mut from, |from| {
                Ok((from.text()?, from.flag()?, value(from, DEPTH)?))
            })?,
            events: list(&mut from, Reader::text)?,
            session: optional(&mut from, session)?,
        };
        Malformed::unless(image.session.is_none() || image.events.is_empty())?;
        from.finish().map(|()| image)
    }
}

fn write_names(out: &mut Writer<'_>, names: &[&str]) {
    out.count(names.len());
    for name in names {
        out.text(name);
    }
}

fn write_optional<T>(
    out: &mut Writer<'_>,
    part: Option<T>,
    write: impl FnOnce(&mut Writer<'_>, T) -> Written,
) -> Written {
    out.byte(part.is_some().into());
    part.map_or(Ok(()), |part| write(out, part))
}

/// Each item takes a byte at least, so a false length fails before it can cost memory.
fn list<'a, T>(from: &mut Reader<'a>, item: impl Fn(&mut Reader<'a>) -> Read<T>) -> Read<Vec<T>> {
    (0..from.number::<usize>()?).map(|_| item(from)).collect()
}

fn optional<'a, T>(
    from: &mut Reader<'a>,
    part: impl FnOnce(&mut Reader<'a>) -> Read<T>,
) -> Read<Option<T>> {
    from.flag()?.then(|| part(from)).transpose()
}

fn write_session(out: &mut Writer<'_>, session: &Session) -> Written {
    out.number(session.id);
    out.number(session.generated_ids);
    write_time(out, session.clock);
    write_time(out, session.now);
    out.bytes(&[session.has_new_data.into(), session.has_overflowed.into()]);
    out.count(session.queue.len());
    for (due, event) in &session.queue {
        write_time(out, *due);
        write_event(out, event)?;
    }
    write_optional(out, session.event.as_ref(), write_event)?;
    write_optional(out, session.result.as_ref(), |out, data| {
        write_value(out, data, DEPTH, "donedata")
    })
}

fn session(from: &mut Reader<'_>) -> Read<Session> {
    let mut session = Session::new();
    (session.id, session.generated_ids) = (from.number()?, from.number()?);
    (session.clock, session.now) = (time(from)?, time(from)?);
    (session.has_new_data, session.has_overflowed) = (from.flag()?, from.flag()?);
    let queue = list(from, |from| Ok((time(from)?, event(from)?)))?;
    Malformed::unless(queue.len() <= limits::QUEUE && queue.is_sorted_by_key(|row| row.0))?;
    session.queue.extend(queue);
    session.event = optional(from, event)?;
    session.result = optional(from, |from| value(from, DEPTH))?;
    Ok(session)
}

fn write_time(out: &mut Writer<'_>, time: Duration) {
    out.number(time.as_secs());
    out.number(time.subsec_nanos());
}

fn time(from: &mut Reader<'_>) -> Read<Duration> {
    let (seconds, nanoseconds) = (from.number()?, from.number()?);
    Malformed::unless(nanoseconds < 1_000_000_000).map(|()| Duration::new(seconds, nanoseconds))
}

fn write_event(out: &mut Writer<'_>, event: &Event) -> Written {
    let Name::Other(name, _) = &event.name else { unreachable!("an image's events have no keys") };
    out.text(name);
    out.count(ORIGINS.iter().take_while(|&&origin| origin != event.origin).count());
    write_optional(out, event.send_id.as_ref(), |out, id| {
        out.text(id);
        Ok(())
    })?;
    write_value(out, &event.data, DEPTH, name)
}

fn event(from: &mut Reader<'_>) -> Read<Event> {
    Ok(Event {
        name: Name::Other(from.text()?.into(), None),
        origin: *ORIGINS.get(from.number::<usize>()?).ok_or(Malformed)?,
        send_id: optional(from, |from| from.text().map(Arc::from))?,
        data: value(from, DEPTH)?,
    })
}

/// A value on its own. `None` if it nests too deep.
#[cfg(feature = "serde")]
pub(crate) fn value_to_bytes(value: &Value) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut out = Writer::growing(&mut bytes);
    write_value(&mut out, value, DEPTH, "").and_then(|()| out.finish()).ok()?;
    Some(bytes)
}

#[cfg(feature = "serde")]
pub(crate) fn value_from_bytes(bytes: &[u8]) -> Option<Value> {
    let mut from = Reader::new(bytes);
    let value = value(&mut from, DEPTH).ok()?;
    from.finish().ok().map(|()| value)
}

fn write_value(out: &mut Writer<'_>, value: &Value, room: usize, owner: &str) -> Written {
    let room =
        room.checked_sub(1).ok_or_else(|| SnapshotError::CannotSave(StateNames::of(owner)))?;
    match value {
        Value::Undefined => out.byte(0),
        Value::Null => out.byte(1),
        Value::Bool(value) => out.bytes(&[2, (*value).into()]),
        Value::Number(number) => {
            out.byte(3);
            // Processors differ in the bits of a NaN.
            out.bytes(&if number.is_nan() { f64::NAN } else { *number }.to_le_bytes());
        }
        Value::String(text) => {
            out.byte(4);
            out.text(text);
        }
        Value::Array(items) => {
            out.byte(5);
            out.count(items.len());
            items.iter().try_for_each(|item| write_value(out, item, room, owner))?;
        }
        Value::Object(fields) => {
            out.byte(6);
            out.count(fields.len());
            for (name, value) in fields.iter() {
                out.text(name);
                write_value(out, value, room, owner)?;
            }
        }
    }
    Ok(())
}

fn value(from: &mut Reader<'_>, room: usize) -> Read<Value> {
    let room = room.checked_sub(1).ok_or(Malformed)?;
    Ok(match from.byte()? {
        0 => Value::Undefined,
        1 => Value::Null,
        2 => from.flag()?.into(),
        3 => f64::from_le_bytes(*from.bytes(8)?.first_chunk().ok_or(Malformed)?).into(),
        4 => from.text()?.into(),
        5 => Value::Array(list(from, |from| value(from, room))?.into()),
        6 => Object::of(list(from, |from| Ok((from.text()?.into(), value(from, room)?)))?).into(),
        _ => return Err(Malformed),
    })
}
