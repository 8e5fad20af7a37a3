//! Users' data, by name: serde on top of CBOR.
//!
//! `minicbor` reads and writes the items. Its own serde bridge loses `Some(None)`, and can neither tell of a
//! field that it drops nor carry a timer, so `encode` and `decode` map serde's model onto those items.

mod decode;
mod encode;
mod positional;
#[cfg(feature = "alloc")]
mod print;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use decode::{Decoder, NewId, Unfit};
pub use encode::{Encoder, ReadTimer, Unsaved};
#[cfg(feature = "alloc")]
pub use print::{Escaped, print};

use super::{Malformed, Reader, Writer};

/// How deep a value can nest. Each struct, variant with data, sequence, map, newtype and `Some` counts.
pub const MAX_DEPTH: u16 = 256;

/// CBOR's tag for a `Some` round a value that would otherwise read as `None`.
const SOME_TAG: u64 = 7;

/// CBOR's tag for the bytes of a timer's [`Reading`](super::reading::Reading).
const TIMER_TAG: u64 = 8;

/// CBOR's tag for the id of something outside the machine, which a restore may replace.
const ID_TAG: u64 = 9;

/// `Serialize` and `Deserialize`, with one error message for both.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved in a snapshot",
    label = "the option `snapshot` saves this",
    note = "derive `serde::Serialize` and `serde::Deserialize`, and mark fields to leave out `#[serde(skip)]`"
)]
#[allow(clippy::missing_errors_doc, reason = "the error types say it")]
pub trait Data: Sized {
    /// Serialises the value.
    fn encode(&self, encoder: &mut Encoder<'_, '_>) -> Result<(), Unsaved>;

    /// Deserialises one.
    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Unfit>;

    /// The same from version 1, with no byte left over.
    fn decode_positional(bytes: &[u8]) -> Result<Self, Unfit>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> Data for T {
    fn encode(&self, encoder: &mut Encoder<'_, '_>) -> Result<(), Unsaved> {
        encoder.begin::<T>();
        self.serialize(encoder)
    }

    fn decode(decoder: &mut Decoder<'_>) -> Result<Self, Unfit> {
        let value = T::deserialize(&mut *decoder)?;
        decoder.finish().map(|()| value)
    }

    fn decode_positional(bytes: &[u8]) -> Result<Self, Unfit> {
        positional::decode(bytes)
    }
}

/// One saved value.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// In postcard's format, as version 1 has it.
    Positional(&'a [u8]),
    Named {
        bytes: &'a [u8],
        /// How many of its fields the type that wrote it would not read back.
        ignored: usize,
    },
}

impl Value<'_> {
    /// That of a unit struct, which takes no room in a snapshot.
    pub const ABSENT: Self = Self::Named { bytes: &[], ignored: 0 };

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Named { bytes: [], .. })
    }
}

impl Writer<'_> {
    /// Appends `value`, and makes sure that it can be read back.
    ///
    /// # Errors
    /// If it cannot be serialised or read back.
    pub(crate) fn value<T: Data>(
        &mut self,
        value: &T,
        timers: ReadTimer<'_>,
    ) -> Result<(), Unsaved> {
        let start = self.open_block();
        value.encode(&mut Encoder::new(self, timers))?;
        let length = self.position() - start;
        let mut ignored = 0;
        // A checksum keeps no bytes, and a buffer that is too small fails anyway.
        if let Some(bytes) = self.peek_since(start) {
            let mut decoder = Decoder::new(bytes, self.names(), None);
            T::decode(&mut decoder)?;
            ignored = decoder.ignored;
        }
        self.close_block(start, length << 1 | usize::from(ignored > 0));
        if ignored > 0 {
            self.count(ignored);
        }
        Ok(())
    }
}

/// Whether the value that `write` appends is saved as a unit struct is.
pub fn is_unit(write: impl FnOnce(&mut Writer<'_>) -> Result<(), Unsaved>) -> bool {
    const UNIT: [u8; 2] = [1 << 1, 0xF7];
    let mut bytes = [0; UNIT.len()];
    write(&mut Writer::new(&mut bytes)).is_ok() && bytes == UNIT
}

impl<'a> Reader<'a> {
    /// Takes a value, as the format of this `version` has it.
    pub(crate) fn value(&mut self, version: u8) -> Result<Value<'a>, Malformed> {
        if version == 1 {
            return Ok(Value::Positional(self.block()?.rest()));
        }
        let header: usize = self.number()?;
        let bytes = self.bytes(header >> 1)?;
        Ok(Value::Named { bytes, ignored: if header & 1 == 1 { self.number()? } else { 0 } })
    }
}
