//! Values from and to JSON. They are read directly, since `serde_json::Value` sorts an object's keys
//! unless a feature is on that would reach the user's whole build.

use std::{fmt, iter};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};

use crate::errors::ActionError;
use crate::limits;
use crate::value::Value;

impl Value {
    /// Reads JSON. Numbers keep their last digit, and objects the order of their keys.
    ///
    /// # Errors
    /// If it is not JSON, or nests deeper than the [`limits`](crate::limits).
    pub fn from_json(text: &str) -> Result<Self, ActionError> {
        Ok(read(text)?)
    }

    /// Writes JSON as ECMAScript does: what has no JSON form is `null`, and a field that is
    /// undefined is left out.
    #[must_use]
    pub fn to_json(&self) -> String {
        // Only a key that is not text could make it fail.
        serde_json::to_string(&Json(self)).unwrap_or_default()
    }
}

/// JSON that nests too deep gives an error that [`is_data`](serde_json::Error::is_data).
pub(crate) fn read(text: &str) -> serde_json::Result<Value> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = Nested(0).deserialize(&mut reader)?;
    reader.end().map(|()| value)
}

/// Reads a value at this depth.
#[derive(Clone, Copy)]
struct Nested(usize);

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Value, D::Error> {
        if self.0 > limits::EXPRESSION_DEPTH {
            let limit = limits::EXPRESSION_DEPTH;
            return Err(de::Error::custom(format_args!("the JSON nests more than {limit} deep")));
        }
        reader.deserialize_any(self)
    }
}

#[expect(clippy::cast_precision_loss, reason = "ECMAScript rounds in the same way")]
impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok((number as f64).into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok((number as f64).into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        iter::from_fn(|| items.next_element_seed(Self(self.0 + 1)).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut fields = Vec::new();
        while let Some(name) = map.next_key::<String>()? {
            fields.push((name, map.next_value_seed(Self(self.0 + 1))?));
        }
        Ok(Value::object(fields))
    }
}

struct Json<'a>(&'a Value);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Undefined | Value::Null => out.serialize_unit(),
            Value::Bool(value) => out.serialize_bool(*value),
            #[expect(clippy::cast_possible_truncation, reason = "it is whole, and in range")]
            Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                out.serialize_i64(*number as i64)
            }
            Value::Number(number) => out.serialize_f64(*number),
            Value::String(text) => out.serialize_str(text),
            Value::Array(items) => out.collect_seq(items.iter().map(Json)),
            Value::Object(fields) => {
                let defined = fields.iter().filter(|field| !matches!(field.1, Value::Undefined));
                out.collect_map(defined.map(|(name, value)| (name, Json(value))))
            }
        }
    }
}
