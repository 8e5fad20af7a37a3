//! Shows a saved value as text, with no type to go by.

use alloc::string::String;
use core::fmt::{self, Write as _};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Decoder, Unfit, Value};
use crate::snapshot::reading::Message;

/// One byte can stand for a name, so the text would otherwise have no bound.
const LONGEST_NAME: usize = 200;

/// A name from a file, which may be long and hold control characters.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.0.char_indices().nth(LONGEST_NAME).map_or(self.0.len(), |(at, _)| at);
        write!(f, "{}{}", self.0[..end].escape_debug(), if end < self.0.len() { ".." } else { "" })
    }
}

/// Appends `value` to `text`, on one line.
pub fn print(text: &mut String, value: Value<'_>, dictionary: &[&str]) -> Result<(), Unfit> {
    match value {
        Value::Positional(bytes) => {
            Printer::new(text, dictionary).show(format_args!("bytes {bytes:02x?}"))
        }
        Value::Named { bytes, .. } => {
            let mut decoder = Decoder::new(bytes, dictionary, None);
            Printer::new(text, dictionary).deserialize(&mut decoder)?;
            decoder.finish()
        }
    }
}

struct Printer<'a> {
    text: &'a mut String,
    dictionary: &'a [&'a str],
    /// What goes before the value.
    lead: &'a str,
    is_key: bool,
}

impl<'a> Printer<'a> {
    fn new(text: &'a mut String, dictionary: &'a [&'a str]) -> Self {
        Self { text, dictionary, lead: "", is_key: false }
    }

    fn inner<'b>(&'b mut self, lead: &'b str, is_key: bool) -> Printer<'b> {
        Printer { text: self.text, dictionary: self.dictionary, lead, is_key }
    }

    fn show<E: de::Error>(&mut self, value: impl fmt::Display) -> Result<(), E> {
        write!(self.text, "{value}").map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Printer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.text.push_str(self.lead);
        deserializer.deserialize_any(self)
    }
}

macro_rules! plain {
    ($($method:ident $type:ty),+) => {$(
        fn $method<E: de::Error>(mut self, value: $type) -> Result<(), E> {
            self.show(format_args!("{value:?}"))
        }
    )+};
}

impl<'de> Visitor<'de> for Printer<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    plain!(visit_bool bool, visit_u64 u64, visit_i64 i64, visit_u128 u128, visit_i128 i128);
    plain!(visit_f32 f32, visit_f64 f64);

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        if self.is_key {
            self.show(Escaped(text))
        } else if self.dictionary.iter().any(|&name| core::ptr::eq(name, text)) {
            self.show(format_args!("\"{}\"", Escaped(text)))
        } else {
            self.show(format_args!("{text:?}"))
        }
    }

    fn visit_bytes<E: de::Error>(mut self, bytes: &[u8]) -> Result<(), E> {
        self.show(format_args!("bytes {bytes:02x?}"))
    }

    fn visit_none<E: de::Error>(mut self) -> Result<(), E> {
        self.show("None")
    }

    fn visit_unit<E: de::Error>(mut self) -> Result<(), E> {
        self.show("()")
    }

    fn visit_some<D: Deserializer<'de>>(mut self, content: D) -> Result<(), D::Error> {
        self.inner("Some(", false).deserialize(content)?;
        self.show(')')
    }

    /// Only a timer comes as a newtype.
    fn visit_newtype_struct<D: Deserializer<'de>>(mut self, timer: D) -> Result<(), D::Error> {
        self.show(Message::from_bytes_of(timer)?.reading)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        let mut lead = "";
        self.show('[')?;
        while elements.next_element_seed(self.inner(lead, false))?.is_some() {
            lead = ", ";
        }
        self.show(']')
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let mut lead = " ";
        self.show('{')?;
        while entries.next_key_seed(self.inner(lead, true))?.is_some() {
            entries.next_value_seed(self.inner(": ", false))?;
            lead = ", ";
        }
        self.show(" }")
    }
}
