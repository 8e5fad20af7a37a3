//! Serialises a value as CBOR.

use core::convert::Infallible;
use core::fmt::{self, Write as _};

use minicbor::data::Tag;
use serde::ser::{self, Serialize, Serializer};

use super::{MAX_DEPTH, SOME_TAG, TIMER_TAG, Unfit};
use crate::snapshot::reading::{self, Message, Reading, TIMER};
use crate::snapshot::{SnapshotError, StateNames, Writer};

/// Why a value cannot be saved.
#[derive(Clone, Copy, Debug)]
pub enum Unsaved {
    /// It fails to serialise or to be read back, or has a running timer whose clock is not known.
    Refused,
    /// It nests too deep.
    TooDeep,
}

impl Unsaved {
    pub(crate) fn of(self, owner: &str) -> SnapshotError {
        match self {
            Self::Refused => SnapshotError::CannotSave(StateNames::of(owner)),
            Self::TooDeep => SnapshotError::TooDeep(StateNames::of(owner)),
        }
    }
}

impl From<Unfit> for Unsaved {
    fn from(unfit: Unfit) -> Self {
        if matches!(unfit, Unfit::TooDeep) { Self::TooDeep } else { Self::Refused }
    }
}

impl fmt::Display for Unsaved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the value cannot be saved")
    }
}

impl core::error::Error for Unsaved {}

impl ser::Error for Unsaved {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Refused
    }
}

/// Reads a timer on its clock, which serde does not lend it. `None` if that clock is not known.
pub type ReadTimer<'a> = &'a mut dyn FnMut(&Message) -> Option<Reading>;

/// A serde serialiser that appends to a snapshot.
pub struct Encoder<'a, 'w> {
    writer: &'a mut Writer<'w>,
    timers: ReadTimer<'a>,
    depth: u16,
    /// How many `Some`s have begun at which position, with nothing written since.
    somes: (u16, usize),
    /// The bytes that come next are a timer's message.
    is_in_timer: bool,
    /// The innermost value's. Serde tells of an id only that it is a `u64`.
    #[cfg(feature = "std")]
    type_name: &'static str,
}

impl fmt::Debug for Encoder<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encoder").finish_non_exhaustive()
    }
}

/// Lets `minicbor` and `write!` append.
struct Sink<'a, 'w>(&'a mut Writer<'w>);

impl minicbor::encode::Write for Sink<'_, '_> {
    type Error = Infallible;

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.bytes(bytes);
        Ok(())
    }
}

impl fmt::Write for Sink<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.bytes(text.as_bytes());
        Ok(())
    }
}

type Done = Result<(), Unsaved>;

impl<'a, 'w> Encoder<'a, 'w> {
    pub(super) fn new(writer: &'a mut Writer<'w>, timers: ReadTimer<'a>) -> Self {
        Self {
            writer,
            timers,
            depth: 0,
            somes: (0, 0),
            is_in_timer: false,
            #[cfg(feature = "std")]
            type_name: "",
        }
    }

    #[inline]
    #[cfg_attr(
        not(feature = "std"),
        allow(clippy::unused_self, clippy::extra_unused_type_parameters)
    )]
    pub(super) fn begin<T: ?Sized>(&mut self) {
        #[cfg(feature = "std")]
        {
            self.type_name = core::any::type_name::<T>();
        }
    }

    /// Its methods fail only if the sink does, which never happens.
    #[inline]
    fn cbor(&mut self) -> minicbor::Encoder<Sink<'_, 'w>> {
        minicbor::Encoder::new(Sink(self.writer))
    }

    #[inline]
    fn nested<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        self.begin::<T>();
        self.one_deeper(value)
    }

    #[inline]
    fn one_deeper<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        if self.depth == MAX_DEPTH {
            return Err(Unsaved::TooDeep);
        }
        self.depth += 1;
        value.serialize(&mut *self)?;
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn name(&mut self, name: &'static str) {
        match self.writer.dictionary.as_mut().and_then(|dictionary| dictionary.code(name)) {
            Some(code) => _ = self.cbor().simple(code),
            None => _ = self.cbor().str(name),
        }
    }

    fn variant(&mut self, name: &'static str) -> &mut Self {
        _ = self.cbor().map(1);
        self.name(name);
        self
    }

    #[inline]
    fn open_somes(&self) -> u16 {
        if self.somes.1 == self.writer.position() { self.somes.0 } else { 0 }
    }

    /// A `Some` is only its content, so that a field can become optional. Round an empty value it has to show.
    #[inline]
    fn show_somes(&mut self) -> &mut Self {
        (0..self.open_somes()).for_each(|_| _ = self.cbor().tag(Tag::new(SOME_TAG)));
        self
    }

    fn timer(&mut self, message: &[u8]) -> Done {
        let message = Message::from_bytes(message).ok_or(Unsaved::Refused)?;
        let reading = (self.timers)(&message).ok_or(Unsaved::Refused)?;
        let mut buffer = [0; reading::ROOM];
        let mut packer = Writer::new(&mut buffer);
        reading.write(&mut packer, self.writer.is_hashing());
        let bytes = packer.peek_since(0).ok_or(Unsaved::Refused)?;
        _ = self.cbor().tag(Tag::new(TIMER_TAG)).and_then(|cbor| cbor.bytes(bytes));
        Ok(())
    }
}

macro_rules! plain {
    ($($method:ident $type:ty => $item:ident),+) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            _ = self.cbor().$item(value);
            Ok(())
        }
    )+};
}

/// A checksum takes all NaNs for one, since their bits differ between a constant and a result.
macro_rules! floats {
    ($($method:ident $type:ident),+) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            let value = if value.is_nan() && self.writer.is_hashing() { $type::NAN } else { value };
            _ = self.cbor().$type(value);
            Ok(())
        }
    )+};
}

impl<'e, 'a, 'w> Serializer for &'e mut Encoder<'a, 'w> {
    type Ok = ();
    type Error = Unsaved;
    type SerializeSeq = Items<'e, 'a, 'w>;
    type SerializeTuple = Items<'e, 'a, 'w>;
    type SerializeTupleStruct = Items<'e, 'a, 'w>;
    type SerializeTupleVariant = Items<'e, 'a, 'w>;
    type SerializeMap = Items<'e, 'a, 'w>;
    type SerializeStruct = Items<'e, 'a, 'w>;
    type SerializeStructVariant = Items<'e, 'a, 'w>;

    plain!(serialize_bool bool => bool, serialize_str &str => str);
    plain!(serialize_u8 u8 => u8, serialize_u16 u16 => u16, serialize_u32 u32 => u32);
    plain!(serialize_i8 i8 => i8, serialize_i16 i16 => i16, serialize_i32 i32 => i32);
    plain!(serialize_i64 i64 => i64, serialize_i128 i128 => i128, serialize_u128 u128 => u128);
    floats!(serialize_f32 f32, serialize_f64 f64);

    #[inline]
    fn serialize_u64(self, value: u64) -> Done {
        #[cfg(feature = "std")]
        if self.writer.ids.as_mut().is_some_and(|ids| ids.note(self.type_name, value)) {
            _ = self.cbor().tag(Tag::new(super::ID_TAG));
        }
        _ = self.cbor().u64(value);
        Ok(())
    }

    fn serialize_char(self, value: char) -> Done {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        if core::mem::take(&mut self.is_in_timer) {
            return self.timer(value);
        }
        _ = self.cbor().bytes(value);
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Done {
        _ = self.show_somes().cbor().null();
        Ok(())
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.somes = (self.open_somes() + 1, self.writer.position());
        self.nested(value)
    }

    #[inline]
    fn serialize_unit(self) -> Done {
        _ = self.show_somes().cbor().undefined();
        Ok(())
    }

    #[inline]
    fn serialize_unit_struct(self, _: &'static str) -> Done {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Done {
        self.name(variant);
        Ok(())
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Done {
        self.is_in_timer = name == TIMER;
        // The number in a `struct Handle(u64)` goes by the name of its wrapper.
        #[cfg(feature = "std")]
        if self.writer.ids.as_ref().is_some_and(|ids| ids.is_id(self.type_name)) {
            return self.one_deeper(value);
        }
        self.nested(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Done {
        self.variant(variant).nested(value)
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Items<'e, 'a, 'w>, Unsaved> {
        match length {
            Some(length) => _ = self.cbor().array(length as u64),
            None => _ = self.cbor().begin_array(),
        }
        Ok(Items { encoder: self, is_open: length.is_none() })
    }

    #[inline]
    fn serialize_tuple(self, length: usize) -> Result<Items<'e, 'a, 'w>, Unsaved> {
        self.serialize_seq(Some(length))
    }

    #[inline]
    fn serialize_tuple_struct(
        self,
        _: &'static str,
        length: usize,
    ) -> Result<Items<'e, 'a, 'w>, Unsaved> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Items<'e, 'a, 'w>, Unsaved> {
        self.variant(variant).serialize_seq(Some(length))
    }

    #[inline]
    fn serialize_map(self, length: Option<usize>) -> Result<Items<'e, 'a, 'w>, Unsaved> {
        match length {
            Some(length) => _ = self.cbor().map(length as u64),
            None => _ = self.cbor().begin_map(),
        }
        Ok(Items { encoder: self, is_open: length.is_none() })
    }

    #[inline]
    fn serialize_struct(
        self,
        _: &'static str,
        length: usize,
    ) -> Result<Items<'e, 'a, 'w>, Unsaved> {
        self.serialize_map(Some(length))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Items<'e, 'a, 'w>, Unsaved> {
        self.variant(variant).serialize_map(Some(length))
    }

    /// The length goes first and there is no allocator, so the text is formatted twice.
    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Done {
        let mut counter = Writer::new(&mut []);
        write!(Sink(&mut counter), "{value}").map_err(|_| Unsaved::Refused)?;
        _ = self.cbor().str_len(counter.position() as u64);
        write!(Sink(self.writer), "{value}").map_err(|_| Unsaved::Refused)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The elements of an array, or the entries of a map.
pub struct Items<'e, 'a, 'w> {
    encoder: &'e mut Encoder<'a, 'w>,
    /// It has no length, and ends in a mark.
    is_open: bool,
}

macro_rules! items {
    ($($trait:ident { $($method:ident($($name:ident)?))+ })+) => {$(
        impl ser::$trait for Items<'_, '_, '_> {
            type Ok = ();
            type Error = Unsaved;

            $(
                #[inline]
                fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Done {
                    $(self.encoder.name($name);)?
                    self.encoder.nested(value)
                }
            )+

            #[inline]
            fn end(self) -> Done {
                if self.is_open {
                    _ = self.encoder.cbor().end();
                }
                Ok(())
            }
        }
    )+};
}

items! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}
