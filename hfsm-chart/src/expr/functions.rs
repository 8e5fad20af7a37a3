//! The functions and methods that an expression can call.

use std::slice;

use super::Evaluated;
use super::operators::{count, join, number_of, text_of, too_large, within_limits};
use crate::{Value, limits};

/// A method takes its object as the first argument.
#[derive(Clone, Copy)]
pub(crate) enum Function {
    /// `In` with a computed name. The evaluator, which knows the states, answers it.
    In,
    Math(fn(f64) -> f64),
    /// Combines all the arguments, from a first value.
    Fold(f64, fn(f64, f64) -> f64),
    Power,
    String,
    Boolean,
    IsNaN,
    IsArray,
    Concat,
    IndexOf,
    Includes,
    Join,
}

impl Function {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Math.abs" => Self::Math(f64::abs),
            "Math.ceil" => Self::Math(f64::ceil),
            "Math.floor" => Self::Math(f64::floor),
            "Math.round" => Self::Math(round),
            "Math.sqrt" => Self::Math(f64::sqrt),
            "Math.trunc" => Self::Math(f64::trunc),
            "Math.min" => Self::Fold(f64::INFINITY, |a, b| if b < a || b.is_nan() { b } else { a }),
            "Math.max" => {
                Self::Fold(f64::NEG_INFINITY, |a, b| if b > a || b.is_nan() { b } else { a })
            }
            "Math.pow" => Self::Power,
            "Number" => Self::Math(|number| number),
            "String" => Self::String,
            "Boolean" => Self::Boolean,
            "isNaN" => Self::IsNaN,
            "Array.isArray" => Self::IsArray,
            _ => return None,
        })
    }

    pub(super) fn method(name: &str) -> Option<Self> {
        Some(match name {
            "concat" => Self::Concat,
            "includes" => Self::Includes,
            "indexOf" => Self::IndexOf,
            "join" => Self::Join,
            "toString" => Self::String,
            _ => return None,
        })
    }

    /// Takes the arguments one by one, so that a call on numbers allocates nothing.
    pub(super) fn call(self, mut arguments: impl Iterator<Item = Evaluated>) -> Evaluated {
        let mut next = || arguments.next().unwrap_or(Ok(Value::Undefined));
        Ok(match self {
            Self::Math(apply) => apply(number_of(&next()?)).into(),
            Self::Fold(first, combine) => arguments
                .try_fold(first, |total, next| next.map(|next| combine(total, number_of(&next))))?
                .into(),
            Self::Power => number_of(&next()?).powf(number_of(&next()?)).into(),
            Self::In | Self::String => text_of(&next()?).into(),
            Self::Boolean => next()?.is_truthy().into(),
            Self::IsNaN => number_of(&next()?).is_nan().into(),
            Self::IsArray => matches!(next()?, Value::Array(_)).into(),
            Self::Concat => {
                let first = next()?;
                arguments.try_fold(first, |whole, part| concat(&whole, &part?))?
            }
            Self::IndexOf => position(&next()?, &next()?)?.map_or(Value::Number(-1.0), count),
            Self::Includes => position(&next()?, &next()?)?.is_some().into(),
            Self::Join => {
                let Value::Array(items) = next()? else { return Err(needs("join", "an array")) };
                let separator = match next()? {
                    Value::Undefined => ",".into(),
                    other => text_of(&other),
                };
                if separator.len().saturating_mul(items.len()) > limits::VALUE_SIZE {
                    return Err(too_large());
                }
                within_limits(join(&items, &separator).into())?
            }
        })
    }
}

/// Halves go up. Adding 0.5 first would itself round.
fn round(number: f64) -> f64 {
    let floor = number.floor();
    if number - floor < 0.5 { floor } else { floor + 1.0 }
}

fn needs(method: &str, what: &str) -> String {
    format!("`{method}` needs {what}")
}

fn concat(whole: &Value, part: &Value) -> Evaluated {
    within_limits(match whole {
        Value::String(text) => [text.clone(), text_of(part)].concat().into(),
        Value::Array(items) => {
            let more = if let Value::Array(more) = part { more } else { slice::from_ref(part) };
            items.iter().chain(more).cloned().collect()
        }
        _ => return Err(needs("concat", "an array or text")),
    })
}

fn position(whole: &Value, part: &Value) -> Evaluated<Option<usize>> {
    match whole {
        Value::String(text) => Ok(text.find(&*text_of(part)).map(|at| text[..at].chars().count())),
        Value::Array(items) => Ok(items.iter().position(|item| item == part)),
        _ => Err("only an array or text can be searched".to_owned()),
    }
}
