//! Deserialises what `encode` wrote, into a type that may have changed since.

mod parts;

use core::fmt;

use minicbor::data::{IanaTag, Type};
use serde::de::{self, Deserializer, IgnoredAny, Visitor};

use self::parts::{Items, Variant};
use super::{ID_TAG, MAX_DEPTH, SOME_TAG, TIMER_TAG};
use crate::snapshot::reading::{Message, Now, Reading, TIMER};
use crate::snapshot::{Reader, StateNames, dictionary};

/// The most elements for which a collection reserves room on the word of the bytes alone.
pub const MAX_HINT: usize = 256;

/// Why a value cannot be read.
#[derive(Clone, Copy, Debug)]
pub enum Unfit {
    /// The bytes hold no value of this type.
    Type,
    /// They lack this field.
    Missing(&'static str),
    /// They nest too deep.
    TooDeep,
}

impl From<minicbor::decode::Error> for Unfit {
    fn from(_: minicbor::decode::Error) -> Self {
        Self::Type
    }
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the saved value does not fit its type")
    }
}

impl core::error::Error for Unfit {}

impl de::Error for Unfit {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::Type
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

/// Gives the id that takes the place of a saved one.
pub type NewId<'a> = &'a dyn Fn(u64) -> u64;

/// A serde deserialiser for one value of a snapshot.
pub struct Decoder<'de> {
    cbor: minicbor::Decoder<'de>,
    dictionary: &'de [&'de str],
    /// The context's time, from which timers go on.
    now: Option<Now>,
    depth: u16,
    /// The innermost field being read, and all the names that its struct knows.
    field: Option<(&'de str, &'static [&'static str])>,
    is_skipping: bool,
    /// How many saved values the type has had no place for.
    pub(crate) ignored: usize,
    /// The names of those that were fields.
    pub(crate) dropped: Option<StateNames>,
    /// Whether some timer had never been started.
    pub(crate) has_new_timer: bool,
    pub(crate) new_id: Option<NewId<'de>>,
}

impl fmt::Debug for Decoder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").finish_non_exhaustive()
    }
}

impl<'de> Decoder<'de> {
    #[inline]
    pub(crate) fn new(bytes: &'de [u8], dictionary: &'de [&'de str], now: Option<Now>) -> Self {
        Self {
            cbor: minicbor::Decoder::new(bytes),
            dictionary,
            now,
            depth: 0,
            field: None,
            is_skipping: false,
            ignored: 0,
            dropped: None,
            has_new_timer: false,
            new_id: None,
        }
    }

    /// After an error, the field in which it lies.
    pub(crate) fn field(&self) -> Option<&'de str> {
        self.field.map(|(name, _)| name)
    }

    #[inline]
    pub(super) fn finish(&self) -> Result<(), Unfit> {
        if self.cbor.position() == self.cbor.input().len() { Ok(()) } else { Err(Unfit::Type) }
    }

    /// The state was a unit struct, and has no bytes.
    #[inline]
    fn is_absent(&self) -> bool {
        self.cbor.input().is_empty()
    }

    #[inline]
    fn next_type(&self) -> Result<Type, Unfit> {
        // `datatype` is not inlined, and would take a fifth of the time. These are the usual items.
        Ok(match self.cbor.input().get(self.cbor.position()) {
            Some(0x00..=0x1B) => Type::U64,
            Some(0x80..=0x9B) => Type::Array,
            Some(0xA0..=0xBB) => Type::Map,
            Some(0xE0..=0xF3) => Type::Simple,
            Some(0xFA) => Type::F32,
            None if self.is_absent() => Type::Undefined,
            _ => self.cbor.datatype()?,
        })
    }

    #[inline]
    fn unit(&mut self) -> Result<(), Unfit> {
        if self.is_absent() { Ok(()) } else { Ok(self.cbor.undefined()?) }
    }

    fn has_tag(&mut self, tag: u64) -> bool {
        self.cbor.probe().tag().is_ok_and(|found| u64::from(found) == tag)
    }

    #[inline]
    fn name(&mut self) -> Result<&'de str, Unfit> {
        if self.next_type()? != Type::Simple {
            return Ok(self.cbor.str()?);
        }
        let code = self.cbor.simple()?;
        self.dictionary.get(dictionary::place(code)).copied().ok_or(Unfit::Type)
    }

    #[inline]
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Unfit>) -> Result<T, Unfit> {
        if self.depth == MAX_DEPTH {
            return Err(Unfit::TooDeep);
        }
        self.depth += 1;
        let value = read(self)?;
        self.depth -= 1;
        Ok(value)
    }

    /// Lets `visit` take `left` elements or entries, or those up to a mark, and checks that it has.
    #[inline]
    fn items<T>(
        &mut self,
        left: Option<u64>,
        fields: Option<&'static [&'static str]>,
        visit: impl FnOnce(&mut Items<'_, 'de>) -> Result<T, Unfit>,
    ) -> Result<T, Unfit> {
        let mut items = Items { outer: self.field, decoder: self, left, fields };
        let value = visit(&mut items)?;
        if items.advance()? { Err(Unfit::Type) } else { Ok(value) }
    }

    fn tagged<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Unfit> {
        let start = self.cbor.position();
        let tag = self.cbor.tag()?;
        match u64::from(tag) {
            SOME_TAG => self.nested(|inner| visitor.visit_some(inner)),
            ID_TAG => {
                let id = self.cbor.u64()?;
                visitor.visit_u64(self.new_id.map_or(id, |new_id| new_id(id)))
            }
            TIMER_TAG => {
                let reading = Reading::read(&mut Reader::new(self.cbor.bytes()?));
                let reading = reading.map_err(|_| Unfit::Type)?;
                self.has_new_timer |= reading.is_new();
                let message =
                    Message { address: 0, at: Now::in_unit(self.now, reading.unit), reading }
                        .to_words();
                visitor
                    .visit_newtype_struct(de::value::BytesDeserializer::new(message.as_flattened()))
            }
            _ => {
                self.cbor.set_position(start);
                if tag == IanaTag::PosBignum {
                    visitor.visit_u128(self.cbor.u128()?)
                } else {
                    visitor.visit_i128(self.cbor.i128()?)
                }
            }
        }
    }

    /// Passes over a value. That loses something unless it is empty, a timer, or a field that the type still names.
    #[cold]
    fn skip(&mut self) -> Result<(), Unfit> {
        let is_retired = self.field.is_some_and(|(name, known)| known.contains(&name));
        let is_empty = self.next_type()? == Type::Undefined || self.has_tag(TIMER_TAG);
        if !(self.is_skipping || is_retired || is_empty) {
            self.ignored += 1;
            let names = self.dropped.get_or_insert(StateNames::NONE);
            if let Some((name, _)) =
                self.field.filter(|(name, _)| names.iter().all(|it| it != *name))
            {
                names.push(name);
            }
        }
        let was_skipping = core::mem::replace(&mut self.is_skipping, true);
        self.deserialize_any(IgnoredAny)?;
        self.is_skipping = was_skipping;
        Ok(())
    }
}

/// The usual case of a number, ahead of all that `deserialize_any` tries.
macro_rules! unsigned {
    ($($method:ident)+) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
            match self.next_type()? {
                Type::U64 => visitor.visit_u64(self.cbor.u64()?),
                _ => self.deserialize_any(visitor),
            }
        }
    )+};
}

impl<'de> Deserializer<'de> for &mut Decoder<'de> {
    type Error = Unfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        match self.next_type()? {
            Type::Bool => visitor.visit_bool(self.cbor.bool()?),
            Type::U64 => visitor.visit_u64(self.cbor.u64()?),
            Type::I8 | Type::I16 | Type::I32 | Type::I64 | Type::Int => {
                let number = i128::from(self.cbor.int()?);
                match i64::try_from(number) {
                    Ok(number) => visitor.visit_i64(number),
                    Err(_) => visitor.visit_i128(number),
                }
            }
            Type::F32 => visitor.visit_f32(self.cbor.f32()?),
            Type::F64 => visitor.visit_f64(self.cbor.f64()?),
            Type::String | Type::Simple => visitor.visit_borrowed_str(self.name()?),
            Type::Bytes => visitor.visit_borrowed_bytes(self.cbor.bytes()?),
            Type::Null => {
                self.cbor.null()?;
                visitor.visit_none()
            }
            Type::Undefined => self.unit().and_then(|()| visitor.visit_unit()),
            Type::Array | Type::ArrayIndef => {
                let length = self.cbor.array()?;
                self.items(length, None, |items| visitor.visit_seq(items))
            }
            Type::Map | Type::MapIndef => {
                let length = self.cbor.map()?;
                self.items(length, None, |items| visitor.visit_map(items))
            }
            Type::Tag => self.tagged(visitor),
            _ => Err(Unfit::Type),
        }
    }

    unsigned!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    unsigned!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);

    serde::forward_to_deserialize_any! {
        bool u128 i128 f64 char str string bytes byte_buf seq tuple map identifier
    }

    /// Serde would round an `f64` that is too large to infinity.
    #[allow(clippy::cast_possible_truncation, reason = "it tests for that")]
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        match self.next_type()? {
            Type::F32 => visitor.visit_f32(self.cbor.f32()?),
            Type::F64 => match self.cbor.f64()? {
                wide if wide.is_finite() && (wide as f32).is_infinite() => Err(Unfit::Type),
                wide => visitor.visit_f64(wide),
            },
            _ => self.deserialize_any(visitor),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        match self.next_type()? {
            Type::Null => self.cbor.null().map_err(Unfit::from).and_then(|()| visitor.visit_none()),
            Type::Tag if self.has_tag(SOME_TAG) => self.tagged(visitor),
            _ => self.nested(|inner| visitor.visit_some(inner)),
        }
    }

    /// A struct may have lost all its fields.
    #[inline]
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        match self.next_type()? {
            Type::Undefined => self.unit()?,
            Type::Map => _ = self.deserialize_struct("", &[], IgnoredAny)?,
            _ => {
                let named = self.field.map(|(name, _)| (name, [].as_slice()));
                let field = core::mem::replace(&mut self.field, named);
                self.skip()?;
                self.field = field;
            }
        }
        visitor.visit_unit()
    }

    #[inline]
    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        self.deserialize_unit(visitor)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        if name == TIMER {
            self.tagged(visitor)
        } else if self.is_absent() {
            self.deserialize_tuple_struct("", 1, visitor)
        } else {
            self.nested(|inner| visitor.visit_newtype_struct(inner))
        }
    }

    /// A unit struct or a newtype may have gained fields.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        let length = match self.next_type()? {
            Type::Array | Type::ArrayIndef => self.cbor.array()?,
            Type::Undefined => self.unit().map(|()| Some(0))?,
            _ => Some(1),
        };
        self.items(length, None, |items| visitor.visit_seq(items))
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        let length = match self.next_type()? {
            Type::Undefined => self.unit().map(|()| Some(0))?,
            Type::Map | Type::MapIndef => self.cbor.map()?,
            _ => return self.deserialize_tuple_struct("", 0, visitor),
        };
        self.items(length, Some(fields), |items| visitor.visit_map(items))
    }

    #[inline]
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        let has_data = self.next_type()? == Type::Map;
        if has_data && self.cbor.map()? != Some(1) {
            return Err(Unfit::Type);
        }
        visitor.visit_enum(Variant { decoder: self, has_data })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unfit> {
        self.skip().and_then(|()| visitor.visit_unit())
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}
