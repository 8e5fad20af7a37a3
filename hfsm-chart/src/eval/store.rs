//! How the built-in evaluator assigns. A change to part of a value takes no longer for a large value
//! than for a small one, and one that fails changes nothing.

use std::slice;
use std::sync::Arc;

use super::builtin::Evaluator;
use crate::bits::Bits;
use crate::expr::{
    Evaluated, Expr, Function, index_of, member, needs_engine, number_of, text_of, too_large,
};
use crate::limits;
use crate::value::Value;

/// A property, or a part of one, with the keys that lead there evaluated.
#[derive(Clone, Copy)]
enum Path<'a> {
    Property(usize),
    Member(&'a Path<'a>, &'a Value),
}

impl Path<'_> {
    /// The property, and how many keys follow it.
    fn root(self) -> (usize, usize) {
        match self {
            Self::Property(property) => (property, 0),
            Self::Member(outer, _) => {
                let (property, depth) = outer.root();
                (property, depth + 1)
            }
        }
    }

    fn read(self, values: &[Value]) -> Evaluated {
        match self {
            Self::Property(property) => Ok(values[property].clone()),
            Self::Member(outer, key) => member(&outer.read(values)?, key),
        }
    }

    fn slot(self, values: &mut [Value]) -> Option<&mut Value> {
        match self {
            Self::Property(property) => Some(&mut values[property]),
            Self::Member(outer, key) => match outer.slot(values)? {
                Value::Array(items) => Arc::make_mut(items).get_mut(index_of(key)?),
                Value::Object(fields) => fields.fields_mut().get_mut(&text_of(key)),
                _ => None,
            },
        }
    }
}

type Then<'t, 'a> = &'t mut dyn FnMut(&mut Evaluator<'a>, Path<'_>) -> Evaluated<()>;

impl<'a> Evaluator<'a> {
    /// The keys stay on the stack, so that assigning a number allocates nothing.
    fn with_path(&mut self, location: &Expr, then: Then<'_, 'a>) -> Evaluated<()> {
        match location {
            Expr::Property(property) => then(self, Path::Property(*property)),
            Expr::Member(parts) => self.with_path(&parts[0], &mut |own, outer| {
                let key = own.operand(&parts[1])?;
                then(own, Path::Member(&outer, &key))
            }),
            _ => Err(self.evaluate(location).err().unwrap_or("this cannot be assigned to".into())),
        }
    }

    /// As in ECMAScript, the location is evaluated before the value.
    pub(super) fn assign_expr(&mut self, location: &Expr, value: &Expr) -> Evaluated<()> {
        self.with_path(location, &mut |own, path| match value {
            Expr::Call(Function::Concat, parts)
                if parts[0].is_same_place(location)
                    && path.read(&own.memory.values).is_ok_and(|old| old.as_array().is_some()) =>
            {
                own.append(path, &parts[1..])
            }
            _ => {
                let value = own.evaluate(value)?;
                own.write(path, value)
            }
        })
    }

    /// Gives the old value.
    pub(super) fn increment(&mut self, location: &Expr, by: f64) -> Evaluated<f64> {
        let mut old = f64::NAN;
        self.with_path(location, &mut |own, path| {
            old = number_of(&path.read(&own.memory.values)?);
            // Outside strict code, ECMAScript ignores a change to a member of a plain value.
            if let Path::Member(outer, _) = path
                && !matches!(outer.read(&own.memory.values)?, Value::Array(_) | Value::Object(_))
            {
                return Ok(());
            }
            own.write(path, (old + by).into())
        })?;
        Ok(old)
    }

    #[inline]
    pub(super) fn replace(&mut self, property: usize, value: Value) {
        self.memory.values[property] = value;
        if let Some(session) = self.memory.session_mut() {
            session.forget_size(property);
        }
    }

    #[inline]
    pub(super) fn note_assigned(&mut self, property: usize) {
        self.memory.bits.add(self.tables.layout.assigned.start + property);
    }

    #[inline]
    fn write(&mut self, path: Path<'_>, value: Value) -> Evaluated<()> {
        match path {
            Path::Property(property) => {
                self.replace(property, value);
                self.note_assigned(property);
                Ok(())
            }
            Path::Member(outer, key) => self.write_member(*outer, key, value),
        }
    }

    fn write_member(&mut self, outer: Path<'_>, key: &Value, value: Value) -> Evaluated<()> {
        let (property, depth) = outer.root();
        let size = self.size_of_part(&value, depth + 1)?;
        let size_of = |old: &Value| old.size().unwrap_or(0);
        let (added, removed) = match (outer.read(&self.memory.values)?, index_of(key)) {
            (Value::Object(fields), _) => match fields.get(&text_of(key)) {
                Some(old) => (size, size_of(old)),
                None if *text_of(key) == *"__proto__" => {
                    return Err(needs_engine("setting `__proto__`"));
                }
                None => (size + 1 + text_of(key).len(), 0),
            },
            (Value::Array(items), Some(index)) => match items.get(index) {
                Some(old) => (size, size_of(old)),
                None => (size.saturating_add(index - items.len()).saturating_add(1), 0),
            },
            (Value::Array(items), None) if *text_of(key) == *"length" => {
                let length = index_of(&number_of(&value).into());
                let length = length.ok_or_else(|| format!("`{value}` is not a length"))?;
                let cut = items.iter().skip(length).map(|old| 1 + size_of(old));
                (length.saturating_sub(items.len()), cut.sum())
            }
            (Value::Array(_), None) => return Err(needs_engine(&format!("`{key}` in an array"))),
            _ => return Err(format!("cannot set `{key}`: what would hold it is not an object")),
        };
        self.resize(property, added, removed)?;
        match (outer.slot(&mut self.memory.values), index_of(key)) {
            (Some(Value::Object(fields)), _) => fields.fields_mut().set(text_of(key), value),
            (Some(Value::Array(items)), Some(index)) => {
                let items = Arc::make_mut(items);
                items.resize(items.len().max(index + 1), Value::Undefined);
                items[index] = value;
            }
            (Some(Value::Array(items)), None) => {
                let length = index_of(&number_of(&value).into()).unwrap_or(0);
                Arc::make_mut(items).resize(length, Value::Undefined);
            }
            _ => {}
        }
        Ok(())
    }

    /// `list = list.concat(..)`, without a copy of the list.
    fn append(&mut self, path: Path<'_>, parts: &[Expr]) -> Evaluated<()> {
        let (property, depth) = path.root();
        let parts = parts.iter().map(|part| self.evaluate(part)).collect::<Evaluated<Vec<_>>>()?;
        let mut added = 0;
        for part in &parts {
            let is_spread = part.as_array().is_some();
            added +=
                self.size_of_part(part, depth + usize::from(!is_spread))? + usize::from(!is_spread);
        }
        self.resize(property, added, 0)?;
        if let Some(Value::Array(items)) = path.slot(&mut self.memory.values) {
            for part in &parts {
                Arc::make_mut(items)
                    .extend_from_slice(part.as_array().unwrap_or(slice::from_ref(part)));
            }
        }
        Ok(())
    }

    fn size_of_part(&mut self, part: &Value, depth: usize) -> Evaluated<usize> {
        self.measure(part)?;
        part.size_below(depth).ok_or_else(too_large)
    }

    /// Accounts for a change to part of a property, if there is room for it.
    fn resize(&mut self, property: usize, added: usize, removed: usize) -> Evaluated<()> {
        let known = self.memory.session().and_then(|session| *session.sizes.get(property)?);
        let size = match known {
            Some(size) => Some(size),
            None => self.measure(&self.memory.values[property].clone())?,
        };
        let size = size.map(|size| size.saturating_add(added).saturating_sub(removed));
        // The host may have set a larger value, which can still be changed if it does not grow.
        if added > removed && size.is_none_or(|size| size > limits::VALUE_SIZE) {
            return Err(too_large());
        }
        let properties = self.memory.values.len();
        if let Some(session) = self.memory.session_mut() {
            session.sizes.resize(properties, None);
            session.sizes[property] = size;
        }
        self.note_assigned(property);
        Ok(())
    }
}
