//! Reads the body of a chart's snapshot. Version 1 lacks the parts that [`Form::later`] reads.

use std::time::Duration;

use hfsm::format::{Malformed, Reader, version};
use hfsm::{SnapshotError, SnapshotKind};

use super::model::{
    Details, Image, InvocationImage, InvokedImage, ORIGINS, Property, SessionImage, Text, Waiting,
};
use super::values::{DEPTH, Read, list, read_value};
use crate::event::{Event, Name, Route};
use crate::limits;
use crate::script::{SavedScript, Start};
use crate::service::Service;
use crate::value::Value;

pub(super) fn read_snapshot(bytes: &[u8]) -> Result<Image, SnapshotError> {
    let (_, mut body) = Reader::open(bytes, SnapshotKind::Chart)?;
    let image = Form { version: version(bytes), depth: 0 }.image(&mut body)?;
    body.finish()?;
    Ok(image)
}

fn text(from: &mut Reader<'_>) -> Read<Text> {
    from.text().map(Text::from)
}

fn value(from: &mut Reader<'_>) -> Read<Value> {
    read_value(from, DEPTH)
}

fn optional<'a, T>(
    from: &mut Reader<'a>,
    part: impl FnOnce(&mut Reader<'a>) -> Read<T>,
) -> Read<Option<T>> {
    from.flag()?.then(|| part(from)).transpose()
}

fn time(from: &mut Reader<'_>) -> Read<Duration> {
    let (seconds, nanoseconds) = (from.number()?, from.number()?);
    Malformed::unless(nanoseconds < 1_000_000_000).map(|()| Duration::new(seconds, nanoseconds))
}

#[derive(Clone, Copy)]
struct Form {
    version: u8,
    /// Of invoked charts.
    depth: usize,
}

impl Form {
    /// Reads a part that version 2 has added.
    fn later<T: Default>(self, read: impl FnOnce() -> Read<T>) -> Read<T> {
        if self.version == 1 { Ok(T::default()) } else { read() }
    }

    fn image(self, from: &mut Reader<'_>) -> Read<Image> {
        Malformed::unless(self.depth <= limits::INVOKE_DEPTH)?;
        let property = |from: &mut Reader<'_>| {
            let (name, bit, value) = (text(from)?, from.flag()?, value(from)?);
            Ok(Property {
                name,
                bit,
                value,
                first_value: self.later(|| optional(from, Reader::number))?,
            })
        };
        let image = Image {
            active: list(from, text)?,
            history: list(from, |from| Ok((text(from)?, list(from, text)?)))?,
            properties: list(from, property)?,
            events: list(from, text)?,
            session: optional(from, |from| self.session(from))?,
        };
        Malformed::unless(image.session.is_none() || image.events.is_empty()).map(|()| image)
    }

    fn session(self, from: &mut Reader<'_>) -> Read<SessionImage> {
        let waiting = |from: &mut Reader<'_>| {
            Ok(Waiting {
                due: time(from)?,
                event: self.event(from)?,
                is_awaited: self.later(|| from.flag())?,
            })
        };
        let session = SessionImage {
            id: from.number()?,
            generated_ids: from.number()?,
            clock: time(from)?,
            now: time(from)?,
            has_new_data: from.flag()?,
            has_overflowed: from.flag()?,
            queue: list(from, waiting)?,
            event: optional(from, |from| self.event(from))?,
            result: optional(from, value)?,
            details: self.later(|| optional(from, |from| self.details(from)))?,
        };
        let queue = &session.queue;
        Malformed::unless(queue.len() <= limits::QUEUE && queue.is_sorted_by_key(|it| it.due))?;
        Ok(session)
    }

    fn event(self, from: &mut Reader<'_>) -> Read<Event> {
        let name = Name::Other(text(from)?, None);
        let origin = *ORIGINS.get(from.number::<usize>()?).ok_or(Malformed)?;
        let (send_id, data) = (optional(from, text)?, value(from)?);
        let route = self.later(|| {
            Ok(Route {
                sender: optional(from, Reader::number)?,
                invoke_id: optional(from, text)?,
                target: optional(from, text)?,
                processor: optional(from, text)?,
            })
        })?;
        let route = (route != Route::default()).then(|| Box::new(route));
        Ok(Event { name, origin, send_id, data, route })
    }

    fn details(self, from: &mut Reader<'_>) -> Read<Details> {
        Ok(Details {
            digest: from.number()?,
            seed: from.number()?,
            unnamed: list(from, |from| Ok((text(from)?, list(from, Reader::number)?)))?,
            finished: list(from, text)?,
            script: optional(from, script)?,
            invocations: list(from, |from| self.invocation(from))?,
        })
    }

    fn invocation(self, from: &mut Reader<'_>) -> Read<InvocationImage> {
        let (state, name, id) = (text(from)?, text(from)?, text(from)?);
        let invoked = match from.byte()? {
            0 => InvokedImage::Ended,
            1 => InvokedImage::Service(Service {
                id: text(from)?,
                kind: text(from)?,
                src: optional(from, text)?,
                params: value(from)?,
                content: value(from)?,
            }),
            2 => {
                let inner = Self { depth: self.depth + 1, ..self };
                InvokedImage::Chart(text(from)?, Box::new(inner.image(from)?))
            }
            _ => return Err(Malformed),
        };
        Ok(InvocationImage { state, name, id, invoked })
    }
}

fn script(from: &mut Reader<'_>) -> Read<SavedScript> {
    let start = Start {
        session_id: from.number()?,
        time: time(from)?,
        seed: from.number()?,
        presets: list(from, |from| Ok((text(from)?, value(from)?)))?,
    };
    Ok(SavedScript { start, random: from.number()?, heap: text(from)? })
}
