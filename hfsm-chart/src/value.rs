use std::fmt;
use std::sync::Arc;

use crate::fields::Fields;
use crate::limits;

/// What a property holds, an event carries or an expression gives.
///
/// Cloning is cheap. Arrays and objects are values: a copy does not see later changes, and two are
/// equal when their contents are. Text displays without quotes, and arrays and objects much as
/// JSON.
///
/// A number is an `f64`. Integers of up to 32 bits convert with `into`. Wider ones could round, so
/// write `as f64` where that is acceptable, and keep 64-bit ids in your own data.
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
        let mut object = Fields::default();
        for (name, value) in fields {
            object.set(name.into(), value.into());
        }
        Self::Object(Object(Arc::new(object)))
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

    /// Its elements and bytes, if it is within the limits of size and depth. Shared parts count each
    /// time, since comparing and printing visit them each time.
    #[inline]
    pub(crate) fn size(&self) -> Option<usize> {
        self.size_below(0)
    }

    /// As [`size`](Self::size), for a value that is to lie `depth` levels inside another.
    #[inline]
    pub(crate) fn size_below(&self, depth: usize) -> Option<usize> {
        let room = self.room_left(limits::VALUE_SIZE, limits::EXPRESSION_DEPTH.checked_sub(depth)?);
        Some(limits::VALUE_SIZE - room?)
    }

    fn room_left(&self, room: usize, depth: usize) -> Option<usize> {
        let inner = |room: usize, value: &Self| {
            value.room_left(room.checked_sub(1)?, depth.checked_sub(1)?)
        };
        match self {
            Self::String(text) => room.checked_sub(text.len()),
            Self::Array(items) => items.iter().try_fold(room, inner),
            Self::Object(fields) => fields
                .iter()
                .try_fold(room, |room, (name, value)| inner(room.checked_sub(name.len())?, value)),
            _ => Some(room),
        }
    }

    fn write_nested(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::String(text) = self { write_quoted(text, f) } else { write!(f, "{self}") }
    }
}

fn write_quoted(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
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
                    f.write_str(comma(index))?;
                    write_quoted(name, f)?;
                    f.write_str(":")?;
                    value.write_nested(f)?;
                }
                f.write_str("}")
            }
        }
    }
}

/// Displays a value with its text in quotes, so that `"1"` differs from `1`.
pub(crate) struct Quoted<'a>(pub &'a Value);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write_nested(f)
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

/// The named fields of a [`Value::Object`], in the order in which they were added. Cloning is
/// cheap.
///
/// [`Value::object`] makes one.
#[derive(Clone, Default, PartialEq)]
pub struct Object(Arc<Fields<Value>>);

impl Object {
    /// The field `name`, if it has one.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// Each field's name and value.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.iter()
    }

    /// The number of fields.
    #[must_use]
    pub fn len(&self) -> usize {
        self.iter().len()
    }

    /// Whether it has no fields.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn fields_mut(&mut self) -> &mut Fields<Value> {
        Arc::make_mut(&mut self.0)
    }

    /// An empty object in this one's memory, unless a copy shares that.
    pub(crate) fn recycle(mut self) -> Option<Self> {
        Arc::get_mut(&mut self.0)?.clear();
        Some(self)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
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
