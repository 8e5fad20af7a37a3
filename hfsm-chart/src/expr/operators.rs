//! ECMAScript's conversions and operators.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Binary, Evaluated};
use crate::{Value, limits};

pub(super) fn number_of(value: &Value) -> f64 {
    match value {
        Value::Number(number) => *number,
        Value::Bool(value) => f64::from(*value),
        Value::Null => 0.0,
        Value::Undefined | Value::Object(_) => f64::NAN,
        Value::String(_) | Value::Array(_) => match text_of(value).trim() {
            "" => 0.0,
            "Infinity" | "+Infinity" => f64::INFINITY,
            "-Infinity" => f64::NEG_INFINITY,
            // Rust would also read `inf` and `infinity`.
            text if text.contains(['i', 'I']) => f64::NAN,
            text => match text.strip_prefix("0x") {
                Some(digits) => u32::from_str_radix(digits, 16).map_or(f64::NAN, f64::from),
                None => text.parse().unwrap_or(f64::NAN),
            },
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

/// The array index that `key` stands for.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "checked first")]
pub(super) fn index_of(key: &Value) -> Option<usize> {
    match key {
        Value::Number(number) if *number >= 0.0 && number.fract() == 0.0 => Some(*number as usize),
        Value::String(text) => text.parse().ok(),
        _ => None,
    }
}

fn is_nothing(value: &Value) -> bool {
    matches!(value, Value::Undefined | Value::Null)
}

/// Whether it becomes text where an operator needs a plain value.
fn is_textual(value: &Value) -> bool {
    matches!(value, Value::String(_) | Value::Array(_) | Value::Object(_))
}

pub(super) fn too_large() -> String {
    format!(
        "the value is past a limit: {} elements and bytes, {} fields, or {} deep",
        limits::VALUE_SIZE,
        limits::FIELDS,
        limits::EXPRESSION_DEPTH
    )
}

pub(crate) fn within_limits(value: Value) -> Evaluated {
    if value.fits() { Ok(value) } else { Err(too_large()) }
}

pub(super) fn member(object: &Value, key: &Value) -> Evaluated {
    let is_length = key.as_str() == Some("length");
    Ok(match object {
        Value::Undefined | Value::Null => return Err(format!("cannot read `{key}` of {object}")),
        Value::Object(_) => object.field(&text_of(key)).cloned(),
        Value::Array(items) if is_length => Some(count(items.len())),
        Value::Array(items) => index_of(key).and_then(|index| items.get(index)).cloned(),
        Value::String(text) if is_length => Some(count(text.chars().count())),
        Value::String(text) => {
            index_of(key).and_then(|index| text.chars().nth(index)).map(|c| c.to_string().into())
        }
        _ => None,
    }
    .unwrap_or_default())
}

pub(super) fn binary(operator: Binary, left: &Value, right: &Value) -> Evaluated {
    let numbers = |apply: fn(f64, f64) -> f64| apply(number_of(left), number_of(right)).into();
    let ordered = |holds: fn(Ordering) -> bool| compare(left, right).is_some_and(holds).into();
    Ok(match operator {
        Binary::Add if is_textual(left) || is_textual(right) => {
            within_limits([text_of(left), text_of(right)].concat().into())?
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
        Binary::Same => (left == right).into(),
        Binary::NotSame => (left != right).into(),
        Binary::In => match right {
            Value::Object(_) => right.field(&text_of(left)).is_some().into(),
            Value::Array(items) => index_of(left).is_some_and(|index| index < items.len()).into(),
            _ => return Err(format!("`in` needs an object, not {right}")),
        },
    })
}

fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    if is_textual(left) && is_textual(right) {
        return Some(text_of(left).cmp(&text_of(right)));
    }
    number_of(left).partial_cmp(&number_of(right))
}

fn loosely_equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        _ if is_nothing(left) || is_nothing(right) => is_nothing(left) && is_nothing(right),
        (Value::Array(_) | Value::Object(_), Value::Array(_) | Value::Object(_)) => left == right,
        _ => compare(left, right) == Some(Ordering::Equal),
    }
}
