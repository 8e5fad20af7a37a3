//! ECMAScript's conversions and operators.

use std::cmp::Ordering;
use std::sync::Arc;

use super::ast::Binary;
use super::standard::{is_method, is_of_every_object};
use crate::limits;
use crate::value::Value;

/// A value, or why there is none.
pub(crate) type Evaluated<T = Value> = Result<T, String>;

pub(super) fn is_space(letter: char) -> bool {
    letter == '\u{feff}' || letter != '\u{85}' && letter.is_whitespace()
}

pub(super) fn parse_number(text: &str) -> Option<f64> {
    let radix = match text.as_bytes() {
        [b'0', b'x' | b'X', _, ..] => 16,
        [b'0', b'o' | b'O', _, ..] => 8,
        [b'0', b'b' | b'B', _, ..] => 2,
        // Rust would also read `inf`, `infinity` and `nan`.
        _ if text.contains(['n', 'N']) && !text.ends_with("Infinity") => return None,
        _ => return text.parse().ok(),
    };
    let mut digits = text[2..].chars().map(|digit| digit.to_digit(radix));
    // Adding digits to a float would round more than once.
    let (mut top, mut scale) = (0_u128, 1.0);
    digits.try_for_each(|digit| {
        if top >> 120 == 0 {
            top = top * u128::from(radix) + u128::from(digit?);
        } else {
            (top, scale) = (top | u128::from(digit? != 0), scale * f64::from(radix));
        }
        Some(())
    })?;
    #[expect(clippy::cast_precision_loss, reason = "this is the one rounding")]
    Some(top as f64 * scale)
}

pub(crate) fn number_of(value: &Value) -> f64 {
    match value {
        Value::Number(number) => *number,
        Value::Bool(value) => f64::from(*value),
        Value::Null => 0.0,
        Value::Undefined | Value::Object(_) => f64::NAN,
        Value::String(_) | Value::Array(_) => match text_of(value).trim_matches(is_space) {
            "" => 0.0,
            text => parse_number(text).unwrap_or(f64::NAN),
        },
    }
}

pub(crate) fn text_of(value: &Value) -> Arc<str> {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => join(items, ",").into(),
        Value::Object(_) => "[object Object]".into(),
        _ => value.to_string().into(),
    }
}

pub(super) fn join(items: &[Value], separator: &str) -> String {
    let texts = items.iter().map(|item| if is_nothing(item) { "".into() } else { text_of(item) });
    texts.collect::<Vec<_>>().join(separator)
}

#[expect(clippy::cast_precision_loss, reason = "no value has 2^52 parts")]
pub(crate) fn count(count: usize) -> Value {
    Value::Number(count as f64)
}

/// ECMAScript counts text in UTF-16 units.
pub(super) fn length_of(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// The array index that `key` stands for.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "checked first")]
pub(crate) fn index_of(key: &Value) -> Option<usize> {
    match key {
        Value::Number(number) if *number >= 0.0 && number.fract() == 0.0 => Some(*number as usize),
        Value::String(_) | Value::Array(_) => match &*text_of(key) {
            "0" => Some(0),
            text => text.parse().ok().filter(|_| !text.starts_with(['0', '+'])),
        },
        _ => None,
    }
}

pub(super) fn is_nothing(value: &Value) -> bool {
    matches!(value, Value::Undefined | Value::Null)
}

/// Whether it becomes text where an operator needs a plain value.
fn is_textual(value: &Value) -> bool {
    matches!(value, Value::String(_) | Value::Array(_) | Value::Object(_))
}

pub(crate) fn too_large() -> String {
    let (size, depth) = (limits::VALUE_SIZE, limits::EXPRESSION_DEPTH);
    format!("the value is past a limit: {size} elements and bytes, or {depth} deep")
}

/// For a result that no [`Value`] stands for, and that the file gave no sign of.
pub(crate) fn needs_engine(what: &str) -> String {
    format!("{what} needs the script engine: add `<script/>` to the chart")
}

pub(crate) fn member(object: &Value, key: &Value) -> Evaluated {
    let found = match (object, key) {
        (_, Value::Array(_)) => return member(object, &text_of(key).into()),
        _ if is_nothing(object) => return Err(format!("cannot read `{key}` of {object}")),
        (Value::Object(fields), Value::String(name)) => fields.get(name).cloned(),
        (Value::Object(fields), _) => fields.get(&text_of(key)).cloned(),
        (Value::Array(items), _) if is_length(key) => Some(count(items.len())),
        (Value::Array(items), _) => index_of(key).and_then(|index| items.get(index)).cloned(),
        (Value::String(text), _) if is_length(key) => Some(count(length_of(text))),
        (Value::String(text), _) => index_of(key).and_then(|at| letter(text, at)).transpose()?,
        _ => None,
    };
    found.map_or_else(|| check_not_inherited(object, key).map(|()| Value::Undefined), Ok)
}

fn is_length(key: &Value) -> bool {
    key.as_str() == Some("length")
}

fn letter(text: &str, index: usize) -> Option<Evaluated> {
    let unit = match text.as_bytes().get(..=index) {
        Some(start) if start.is_ascii() => start[index].into(),
        _ => text.encode_utf16().nth(index)?,
    };
    let letter = char::from_u32(unit.into()).ok_or_else(|| needs_engine("half of a character"));
    Some(letter.map(|letter| letter.to_string().into()))
}

fn check_not_inherited(object: &Value, key: &Value) -> Evaluated<()> {
    match key.as_str() {
        Some(name)
            if is_of_every_object(name) || object.as_object().is_none() && is_method(name) =>
        {
            Err(needs_engine(&format!("`{name}` as a value")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn binary(operator: Binary, left: &Value, right: &Value) -> Evaluated {
    let numbers = |apply: fn(f64, f64) -> f64| apply(number_of(left), number_of(right)).into();
    let ordered = |holds: fn(Ordering) -> bool| compare(left, right).is_some_and(holds).into();
    Ok(match operator {
        Binary::Add if is_textual(left) || is_textual(right) => {
            [text_of(left), text_of(right)].concat().into()
        }
        Binary::Add => numbers(|a, b| a + b),
        Binary::Subtract => numbers(|a, b| a - b),
        Binary::Multiply => numbers(|a, b| a * b),
        Binary::Divide => numbers(|a, b| a / b),
        Binary::Remainder => numbers(|a, b| a % b),
        Binary::Less => ordered(Ordering::is_lt),
        Binary::LessOrEqual => ordered(Ordering::is_le),
        Binary::Greater => ordered(Ordering::is_gt),
        Binary::GreaterOrEqual => ordered(Ordering::is_ge),
        Binary::Equal => loosely_equal(left, right).into(),
        Binary::NotEqual => (!loosely_equal(left, right)).into(),
        Binary::Same => is_same(left, right).into(),
        Binary::NotSame => (!is_same(left, right)).into(),
        Binary::In => has(right, left)?.into(),
    })
}

/// `===`. An array or object is the same as itself, even if it holds `NaN`.
pub(super) fn is_same(left: &Value, right: &Value) -> bool {
    let is_same_part = |a: &Value, b: &Value| match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_nan() => b.is_nan(),
        _ => is_same(a, b),
    };
    match (left, right) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same_part(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.iter().len() == b.iter().len()
                && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && is_same_part(a.1, b.1))
        }
        _ => left == right,
    }
}

fn has(object: &Value, key: &Value) -> Evaluated<bool> {
    let is_own = match object {
        _ if key.as_array().is_some() => return has(object, &text_of(key).into()),
        Value::Object(fields) => fields.get(&text_of(key)).is_some(),
        Value::Array(items) => is_length(key) || index_of(key).is_some_and(|at| at < items.len()),
        _ => return Err(format!("`in` needs an object, not {object}")),
    };
    if is_own || key.as_str().is_some_and(is_of_every_object) {
        return Ok(true);
    }
    check_not_inherited(object, key).map(|()| false)
}

fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    if is_textual(left) && is_textual(right) {
        return Some(text_of(left).encode_utf16().cmp(text_of(right).encode_utf16()));
    }
    number_of(left).partial_cmp(&number_of(right))
}

fn loosely_equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        _ if is_nothing(left) || is_nothing(right) => is_nothing(left) && is_nothing(right),
        (Value::Array(_) | Value::Object(_), Value::Array(_) | Value::Object(_))
        | (Value::String(_), Value::String(_)) => is_same(left, right),
        _ => compare(left, right) == Some(Ordering::Equal),
    }
}
