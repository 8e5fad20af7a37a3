//! Writes the body of a chart's snapshot, in version 2: the fields of an [`Image`] in order. A list
//! starts with its length, and an optional part with a flag.

use std::time::Duration;

use hfsm::format::Writer;

use super::model::{Details, Image, InvocationImage, InvokedImage, ORIGINS, SessionImage, Text};
use super::values::{DEPTH, Written, write_value};
use crate::event::{Event, Name};
use crate::script::SavedScript;
use crate::value::Value;

/// Something that has a place in a snapshot.
trait Write {
    fn write(&self, out: &mut Writer<'_>) -> Written;
}

/// Writes each in turn.
macro_rules! write_all {
    ($out:expr; $($part:expr),+) => {
        Ok(())$(.and_then(|()| $part.write($out)))+
    };
}

impl Write for bool {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        out.byte((*self).into());
        Ok(())
    }
}

impl Write for u64 {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        out.number(*self);
        Ok(())
    }
}

impl Write for Text {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        out.text(self);
        Ok(())
    }
}

impl Write for Duration {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        write_all!(out; self.as_secs(), u64::from(self.subsec_nanos()))
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        self.is_some().write(out)?;
        self.iter().try_for_each(|part| part.write(out))
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        write_list(out, self, T::write)
    }
}

impl<T: Write> Write for (Text, T) {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        write_all!(out; self.0, self.1)
    }
}

fn write_list<T>(
    out: &mut Writer<'_>,
    items: &[T],
    write: impl Fn(&T, &mut Writer<'_>) -> Written,
) -> Written {
    out.count(items.len());
    items.iter().try_for_each(|item| write(item, out))
}

/// A value, and the name to give if it nests too deep.
struct Named<'a>(&'a str, &'a Value);

impl Write for Named<'_> {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        write_value(out, self.1, DEPTH, self.0)
    }
}

pub(super) fn write_image(image: &Image, out: &mut Writer<'_>) -> Written {
    write_all!(out; image.active, image.history)?;
    write_list(
        out,
        &image.properties,
        |it, out| write_all!(out; it.name, it.bit, Named(&it.name, &it.value), it.first_value),
    )?;
    write_all!(out; image.events, image.session)
}

impl Write for SessionImage {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        write_all!(out; self.id, self.generated_ids, self.clock, self.now)?;
        write_all!(out; self.has_new_data, self.has_overflowed)?;
        write_list(out, &self.queue, |it, out| write_all!(out; it.due, it.event, it.is_awaited))?;
        write_all!(out; self.event, self.result.as_ref().map(|it| Named("donedata", it)), self.details)
    }
}

impl Write for Event {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        let Name::Other(name, _) = &self.name else {
            unreachable!("an image's events have no keys")
        };
        let origin = ORIGINS.iter().take_while(|&&origin| origin != self.origin).count() as u64;
        let route = self.route.as_deref().cloned().unwrap_or_default();
        write_all!(out; name, origin, self.send_id, Named(name, &self.data))?;
        write_all!(out; route.sender, route.invoke_id, route.target, route.processor)
    }
}

impl Write for Details {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        write_all!(out; self.digest, self.seed, self.unnamed, self.finished, self.script, self.invocations)
    }
}

impl Write for SavedScript {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        let start = &self.start;
        let presets: Vec<_> =
            start.presets.iter().map(|(name, it)| (name.clone(), Named(name, it))).collect();
        write_all!(out; start.session_id, start.time, start.seed, presets, self.random, self.heap)
    }
}

impl Write for InvocationImage {
    fn write(&self, out: &mut Writer<'_>) -> Written {
        write_all!(out; self.state, self.name, self.id)?;
        match &self.invoked {
            InvokedImage::Ended => 0.write(out),
            InvokedImage::Service(it) => {
                write_all!(out; 1, it.id, it.kind, it.src, Named(&it.id, &it.params), Named(&it.id, &it.content))
            }
            InvokedImage::Chart(source, image) => {
                write_all!(out; 2, source)?;
                write_image(image, out)
            }
        }
    }
}
