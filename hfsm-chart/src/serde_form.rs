//! An [`Instance`] or a [`Value`] in something that serde saves, such as a typed state or a message.

use std::{fmt, iter};

use hfsm::Restore;
use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::image::{value_from_bytes, value_to_bytes};
use crate::instance::Instance;
use crate::value::Value;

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

    fn deserialize<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<Self, D::Error> {
        let bytes = deserializer.deserialize_byte_buf(Bytes)?;
        match self.restore(&bytes, Restore::Silent, &mut ()) {
            Ok(()) => Ok(self),
            Err(error) => Err(de::Error::custom(format_args!("{}: {error}", self.chart().file()))),
        }
    }
}

/// Writes the bytes that a snapshot has for the value, so every format keeps `undefined` and NaN.
/// It fails if the value nests deeper than a snapshot allows. It needs the feature `serde`.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = value_to_bytes(self);
        serializer.serialize_bytes(
            &bytes.ok_or_else(|| ser::Error::custom("a chart's value nests too deep"))?,
        )
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        value_from_bytes(&deserializer.deserialize_byte_buf(Bytes)?)
            .ok_or_else(|| de::Error::custom("the bytes are not those of a chart's value"))
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a chart's instance or value")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }

    // Formats such as JSON write bytes as a list of numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<u8>, A::Error> {
        iter::from_fn(|| list.next_element().transpose()).collect()
    }
}
