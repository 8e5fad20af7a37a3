//! A value as bytes. Saved games hold them, so the form is fixed.

use hfsm::format::{Malformed, Reader, Writer};
use hfsm::{SnapshotError, StateNames};

use crate::limits;
use crate::value::Value;

pub(super) type Read<T> = Result<T, Malformed>;
pub(super) type Written = Result<(), SnapshotError>;

/// Room for the deepest value that a chart builds, inside an event inside `_event`, and for JSON.
pub(super) const DEPTH: usize = 4 * limits::EXPRESSION_DEPTH;

/// Each item takes a byte at least, so a false length fails before it can cost memory.
pub(super) fn list<'a, T>(
    from: &mut Reader<'a>,
    item: impl Fn(&mut Reader<'a>) -> Read<T>,
) -> Read<Vec<T>> {
    (0..from.number::<usize>()?).map(|_| item(from)).collect()
}

/// A value on its own. `None` if it nests too deep.
#[cfg(feature = "serde")]
pub(crate) fn value_to_bytes(value: &Value) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut out = Writer::growing(&mut bytes);
    write_value(&mut out, value, DEPTH, "").and_then(|()| out.finish()).ok()?;
    Some(bytes)
}

#[cfg(feature = "serde")]
pub(crate) fn value_from_bytes(bytes: &[u8]) -> Option<Value> {
    let mut from = Reader::new(bytes);
    let value = read_value(&mut from, DEPTH).ok()?;
    from.finish().ok().map(|()| value)
}

pub(super) fn write_value(
    out: &mut Writer<'_>,
    value: &Value,
    room: usize,
    owner: &str,
) -> Written {
    let room =
        room.checked_sub(1).ok_or_else(|| SnapshotError::CannotSave(StateNames::of(owner)))?;
    match value {
        Value::Undefined => out.byte(0),
        Value::Null => out.byte(1),
        Value::Bool(value) => out.bytes(&[2, (*value).into()]),
        Value::Number(number) => {
            out.byte(3);
            // Processors differ in the bits of a NaN.
            out.bytes(&if number.is_nan() { f64::NAN } else { *number }.to_le_bytes());
        }
        Value::String(text) => {
            out.byte(4);
            out.text(text);
        }
        Value::Array(items) => {
            out.byte(5);
            out.count(items.len());
            items.iter().try_for_each(|item| write_value(out, item, room, owner))?;
        }
        Value::Object(fields) => {
            out.byte(6);
            out.count(fields.len());
            for (name, value) in fields.iter() {
                out.text(name);
                write_value(out, value, room, owner)?;
            }
        }
    }
    Ok(())
}

pub(super) fn read_value(from: &mut Reader<'_>, room: usize) -> Read<Value> {
    let room = room.checked_sub(1).ok_or(Malformed)?;
    Ok(match from.byte()? {
        0 => Value::Undefined,
        1 => Value::Null,
        2 => from.flag()?.into(),
        3 => f64::from_le_bytes(*from.bytes(8)?.first_chunk().ok_or(Malformed)?).into(),
        4 => from.text()?.into(),
        5 => Value::Array(list(from, |from| read_value(from, room))?.into()),
        6 => Value::object(list(from, |from| Ok((from.text()?, read_value(from, room)?)))?),
        _ => return Err(Malformed),
    })
}
