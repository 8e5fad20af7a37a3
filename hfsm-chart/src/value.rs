use std::fmt;
use std::sync::Arc;

use crate::{Object, limits};

/// What a property holds, an event carries or an expression gives.
///
/// Cloning is cheap. Arrays and objects are values: a copy does not see later changes, and two are
/// equal when their contents are. It displays as text would be logged, and containers as JSON.
///
/// A number is an `f64`, so the integers of up to 32 bits convert with `into`. Wider ones would round
/// without a word: write `as f64` if that is right, and keep an id in your own data.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    #[default]
    Undefined,
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Text.
    String(Arc<str>),
    /// A list. Collect one from values.
    Array(Arc<Vec<Value>>),
    /// Named fields. See [`Value::object`].
    Object(Object),
}

impl Value {
    /// An object with these fields. Of two with one name, the later value stays.
    pub fn object<K: Into<Arc<str>>, V: Into<Self>>(
        fields: impl IntoIterator<Item = (K, V)>,
    ) -> Self {
        let mut object = Object::default();
        for (name, value) in fields {
            object.set(name.into(), value.into());
        }
        Self::Object(object)
    }

    /// Whether a condition holds on it: all but `undefined`, `null`, `false`, 0, NaN and `''`.
    #[must_use]
    #[inline]
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Bool(value) => *value,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::String(text) => !text.is_empty(),
            Self::Array(_) | Self::Object(_) => true,
        }
    }

    /// The Boolean, if it is one. For any value as a condition, see [`is_truthy`](Self::is_truthy).
    #[must_use]
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The number, if it is one.
    #[must_use]
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, if it is text.
    #[must_use]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The items, if it is an array.
    #[must_use]
    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// The fields, if it is an object.
    #[must_use]
    pub fn as_object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// The field `name`, if this is an object that has it.
    #[must_use]
    pub fn field(&self, name: &str) -> Option<&Self> {
        self.as_object()?.get(name)
    }

    /// Whether it is within the limits of size and depth. Shared parts count each time, since
    /// comparing and printing visit them each time.
    pub(crate) fn fits(&self) -> bool {
        self.room_left(limits::VALUE_SIZE, limits::EXPRESSION_DEPTH).is_some()
    }

    fn room_left(&self, room: usize, depth: usize) -> Option<usize> {
        let inner = |room: usize, value: &Self| {
            value.room_left(room.checked_sub(1)?, depth.checked_sub(1)?)
        };
        match self {
            Self::String(text) => room.checked_sub(text.len()),
            Self::Array(items) => items.iter().try_fold(room, inner),
            Self::Object(fields) if fields.len() > limits::FIELDS => None,
            Self::Object(fields) => fields
                .iter()
                .try_fold(room, |room, (name, value)| inner(room.checked_sub(name.len())?, value)),
            _ => Some(room),
        }
    }

    fn write_nested(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::String(text) = self { write!(f, "{text:?}") } else { write!(f, "{self}") }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { "," };
        match self {
            Self::Undefined => f.write_str("undefined"),
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(number) => write_number(*number, f),
            Self::String(text) => f.write_str(text),
            Self::Array(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(comma(index))?;
                    item.write_nested(f)?;
                }
                f.write_str("]")
            }
            Self::Object(fields) => {
                f.write_str("{")?;
                for (index, (name, value)) in fields.iter().enumerate() {
                    write!(f, "{}{name:?}:", comma(index))?;
                    value.write_nested(f)?;
                }
                f.write_str("}")
            }
        }
    }
}

/// Writes a number as ECMAScript does.
fn write_number(number: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match number.abs() {
        0.0 => f.write_str("0"),
        f64::INFINITY => f.write_str(if number < 0.0 { "-Infinity" } else { "Infinity" }),
        1e21.. => f.write_str(&format!("{number:e}").replace('e', "e+")),
        ..1e-6 => write!(f, "{number:e}"),
        _ => write!(f, "{number}"),
    }
}

macro_rules! conversions {
    ($($variant:ident: $($source:ty),+;)+) => {$($(
        impl From<$source> for Value {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)+};
}

conversions! {
    Bool: bool;
    Number: f64, f32, i32, u32, i16, u16, i8, u8;
    String: &str, String, Arc<str>;
    Object: Object;
}

impl<V: Into<Value>> FromIterator<V> for Value {
    fn from_iter<I: IntoIterator<Item = V>>(items: I) -> Self {
        Self::Array(Arc::new(items.into_iter().map(Into::into).collect()))
    }
}
