//! The functions and methods that an expression can call.

use std::ops::RangeInclusive;
use std::slice;

use super::ast::Function;
use super::operators::{
    Evaluated, count, is_nothing, is_same, join, length_of, number_of, text_of, too_large,
};
use crate::limits;
use crate::value::Value;

/// A function, and how many arguments it is known to treat as ECMAScript does.
type Known = Option<(Function, RangeInclusive<usize>)>;

pub(super) fn function(name: &str) -> Known {
    let with_one = match name {
        "Math.abs" => Function::Math(f64::abs),
        "Math.ceil" => Function::Math(f64::ceil),
        "Math.floor" => Function::Math(f64::floor),
        "Math.round" => Function::Math(round),
        "Math.sqrt" => Function::Math(f64::sqrt),
        "Math.trunc" => Function::Math(f64::trunc),
        "Math.min" => return Some((Function::Fold(f64::INFINITY, least), 0..=usize::MAX)),
        "Math.max" => {
            return Some((
                Function::Fold(f64::NEG_INFINITY, |a, b| -least(-a, -b)),
                0..=usize::MAX,
            ));
        }
        "Math.pow" => return Some((Function::Power, 2..=2)),
        "In" => Function::In,
        "Number" => Function::Math(|number| number),
        "String" => Function::String,
        "Boolean" => Function::Boolean,
        "isNaN" => Function::IsNaN,
        "Array.isArray" => Function::IsArray,
        _ => return None,
    };
    Some((with_one, 1..=1))
}

pub(super) fn method(name: &str) -> Known {
    Some(match name {
        "concat" => (Function::Concat, 0..=usize::MAX),
        "includes" => (Function::Includes, 1..=1),
        "indexOf" => (Function::IndexOf, 1..=1),
        "join" => (Function::Join, 0..=1),
        "toString" => (Function::ToString, 0..=0),
        _ => return None,
    })
}

/// Takes the arguments one by one, so that a call on numbers allocates nothing.
pub(crate) fn call(
    function: Function,
    mut arguments: impl Iterator<Item = Evaluated>,
) -> Evaluated {
    let mut next = || arguments.next().unwrap_or(Ok(Value::Undefined));
    Ok(match function {
        Function::Math(apply) => apply(number_of(&next()?)).into(),
        Function::Fold(first, combine) => arguments
            .try_fold(first, |total, next| next.map(|next| combine(total, number_of(&next))))?
            .into(),
        Function::Power => power(number_of(&next()?), number_of(&next()?)).into(),
        Function::In | Function::String => text_of(&next()?).into(),
        Function::ToString => text_of(&receiver(next()?, "toString")?).into(),
        Function::Boolean => next()?.is_truthy().into(),
        Function::IsNaN => number_of(&next()?).is_nan().into(),
        Function::IsArray => matches!(next()?, Value::Array(_)).into(),
        Function::Concat => concat(receiver(next()?, "concat")?, arguments)?,
        Function::IndexOf => {
            position(&receiver(next()?, "indexOf")?, &next()?)?.map_or(Value::Number(-1.0), count)
        }
        Function::Includes => match (receiver(next()?, "includes")?, next()?) {
            (Value::Array(items), part) if is_nan(&part) => items.iter().any(is_nan).into(),
            (whole, part) => position(&whole, &part)?.is_some().into(),
        },
        Function::Join => {
            let (whole, separator) = (receiver(next()?, "join")?, next()?);
            let Value::Array(items) = whole else { return Err("`join` needs an array".into()) };
            let separator = match separator {
                Value::Undefined => ",".into(),
                other => text_of(&other),
            };
            if separator.len().saturating_mul(items.len()) > limits::VALUE_SIZE {
                return Err(too_large());
            }
            join(&items, &separator).into()
        }
    })
}

/// Only `null` and `undefined` fail before the arguments are evaluated.
fn receiver(value: Value, method: &str) -> Evaluated {
    if is_nothing(&value) { Err(format!("cannot read `{method}` of {value}")) } else { Ok(value) }
}

/// Halves go up. Adding 0.5 first would itself round.
fn round(number: f64) -> f64 {
    let floor = number.floor();
    if number - floor < 0.5 { floor } else { floor + 1.0 }.copysign(number)
}

/// NaN wins, and -0 is less than 0.
fn least(a: f64, b: f64) -> f64 {
    if b.is_nan() || !a.is_nan() && b.total_cmp(&a).is_lt() { b } else { a }
}

#[expect(clippy::float_cmp, reason = "only exactly 1 is special")]
fn power(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) }
}

fn is_nan(value: &Value) -> bool {
    value.as_number().is_some_and(f64::is_nan)
}

fn concat(whole: Value, mut parts: impl Iterator<Item = Evaluated>) -> Evaluated {
    let check = |length| if length > limits::VALUE_SIZE { Err(too_large()) } else { Ok(()) };
    match whole {
        Value::String(text) => {
            let mut text = text.to_string();
            for part in parts {
                text.push_str(&text_of(&part?));
                check(text.len())?;
            }
            Ok(text.into())
        }
        Value::Array(items) => {
            let mut items = items.to_vec();
            for part in parts {
                let part = part?;
                items.extend_from_slice(part.as_array().unwrap_or(slice::from_ref(&part)));
                check(items.len())?;
            }
            Ok(Value::Array(items.into()))
        }
        _ => {
            parts.try_for_each(|part| part.map(drop))?;
            Err("`concat` needs an array or text".to_owned())
        }
    }
}

fn position(whole: &Value, part: &Value) -> Evaluated<Option<usize>> {
    match whole {
        Value::String(text) => Ok(text.find(&*text_of(part)).map(|at| length_of(&text[..at]))),
        Value::Array(items) => Ok(items.iter().position(|item| is_same(item, part))),
        _ => Err("only an array or text can be searched".to_owned()),
    }
}
