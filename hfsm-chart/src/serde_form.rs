//! An [`Instance`] as a field of something that serde saves, such as a typed state.

use std::fmt;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer, ser};

use crate::{Instance, Restore};

/// Writes the bytes of [`Instance::snapshot`]. It needs the feature `serde`.
impl Serialize for Instance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.snapshot().map_err(ser::Error::custom)?)
    }
}

/// The bytes do not hold the chart, so there is no `Deserialize`. A new instance is the seed: it
/// gives the chart and the step limit, and is silently [restored](Instance::restore). Call it from
/// the function that `#[serde(deserialize_with = "..")]` names. It needs the feature `serde`.
impl<'de> DeserializeSeed<'de> for Instance {
    type Value = Self;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(Restorer(self))
    }
}

struct Restorer(Instance);

impl<'de> Visitor<'de> for Restorer {
    type Value = Instance;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the bytes of a snapshot of {}", self.0.chart().file())
    }

    fn visit_bytes<E: de::Error>(mut self, bytes: &[u8]) -> Result<Instance, E> {
        match self.0.restore(bytes, Restore::Silent, &mut ()) {
            Ok(()) => Ok(self.0),
            Err(error) => Err(E::custom(format_args!("{}: {error}", self.0.chart().file()))),
        }
    }

    // Formats such as JSON write bytes as a list of numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Instance, A::Error> {
        let mut bytes = Vec::new();
        while let Some(byte) = list.next_element()? {
            bytes.push(byte);
        }
        self.visit_bytes(&bytes)
    }
}
