//! What serde's visitors take the parts of a value from.

use minicbor::data::Type;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::{Decoder, MAX_HINT, Unfit};

/// The elements of an array, or the entries of a map.
pub struct Items<'a, 'de> {
    pub decoder: &'a mut Decoder<'de>,
    /// `None` until the mark that ends them.
    pub left: Option<u64>,
    /// The names that the type knows, if it is a struct.
    pub fields: Option<&'static [&'static str]>,
    /// The field that holds them all.
    pub outer: Option<(&'de str, &'static [&'static str])>,
}

impl Items<'_, '_> {
    /// Moves on to the next, and tells whether there is one.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, Unfit> {
        self.decoder.field = self.outer;
        match &mut self.left {
            Some(0) => return Ok(false),
            Some(left) => *left -= 1,
            None if self.decoder.next_type()? == Type::Break => {
                self.decoder.cbor.set_position(self.decoder.cbor.position() + 1);
                self.left = Some(0);
                return Ok(false);
            }
            None => {}
        }
        Ok(true)
    }

    fn hint(&self) -> Option<usize> {
        self.left.map(|left| usize::try_from(left).map_or(MAX_HINT, |left| left.min(MAX_HINT)))
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Unfit;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Unfit> {
        self.advance()?.then(|| self.decoder.nested(|inner| seed.deserialize(inner))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        self.hint()
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = Unfit;

    #[inline]
    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Unfit> {
        let Some(known) = self.fields else { return de::SeqAccess::next_element_seed(self, seed) };
        if !self.advance()? {
            return Ok(None);
        }
        let name = self.decoder.name()?;
        self.decoder.field = Some((name, known));
        seed.deserialize(BorrowedStrDeserializer::new(name)).map(Some)
    }

    #[inline]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Unfit> {
        self.decoder.nested(|inner| seed.deserialize(inner))
    }

    fn size_hint(&self) -> Option<usize> {
        self.hint()
    }
}

/// A variant, which may have gained or lost its data.
pub struct Variant<'a, 'de> {
    pub decoder: &'a mut Decoder<'de>,
    pub has_data: bool,
}

impl<'de> Variant<'_, 'de> {
    fn data<T>(self, read: impl FnOnce(&mut Decoder<'de>) -> Result<T, Unfit>) -> Result<T, Unfit> {
        if self.has_data {
            self.decoder.nested(read)
        } else {
            read(&mut Decoder::new(&[], &[], None))
        }
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Unfit;
    type Variant = Self;

    #[inline]
    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Unfit> {
        let name = BorrowedStrDeserializer::<Unfit>::new(self.decoder.name()?);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Unfit;

    #[inline]
    fn unit_variant(self) -> Result<(), Unfit> {
        if self.has_data { self.data(|inner| de::Deserialize::deserialize(inner)) } else { Ok(()) }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Unfit> {
        self.data(|inner| seed.deserialize(inner))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Unfit> {
        self.data(|inner| inner.deserialize_tuple_struct("", length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Unfit> {
        self.data(|inner| inner.deserialize_struct("", fields, visitor))
    }
}
