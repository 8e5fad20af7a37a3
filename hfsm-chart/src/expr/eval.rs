use std::sync::{Arc, LazyLock};

use super::operators::{binary, index_of, member, number_of, text_of, too_large, within_limits};
use super::{EVENT_FIELDS, Evaluated, EventField, Expr, Function, System, Unary};
use crate::bits::Bits;
use crate::memory::Memory;
use crate::scxml::{Event, Origin, PROCESSOR};
use crate::tables::Tables;
use crate::{Value, limits};

/// Text that is made once, so that giving it allocates nothing.
macro_rules! word {
    ($text:expr) => {{
        static WORD: LazyLock<Value> = LazyLock::new(|| $text.into());
        WORD.clone()
    }};
}

pub(crate) struct Evaluator<'a> {
    pub tables: &'a Tables,
    pub memory: &'a mut Memory,
}

impl Evaluator<'_> {
    pub fn value(&mut self, expr: &Expr) -> Evaluated {
        match expr {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Property(property) => Ok(self.memory.get(self.tables, *property)),
            Expr::Undeclared(name) => Err(format!("no data `{name}`")),
            Expr::Invalid(reason) => Err(reason.to_string()),
            Expr::System(variable) => Ok(self.system(*variable)),
            Expr::EventField(field) => match self.event() {
                Some(event) => Ok(self.event_field(event, *field)),
                None => Err("`_event` has no value before the first event".to_owned()),
            },
            Expr::IsActive(state) => Ok(self.memory.bits.has(*state).into()),
            Expr::Array(items) => {
                within_limits(items.iter().map(|item| self.value(item)).collect::<Evaluated>()?)
            }
            Expr::Object(fields) => self.object(fields),
            Expr::Member(parts) => member(&self.value(&parts[0])?, &self.value(&parts[1])?),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Unary(operator, operand) => self.unary(*operator, operand),
            Expr::Binary(operator, sides) => {
                binary(*operator, &self.value(&sides[0])?, &self.value(&sides[1])?)
            }
            Expr::All(terms) => self.first_that_is(false, terms),
            Expr::Any(terms) => self.first_that_is(true, terms),
            Expr::Conditional(parts) => {
                let holds = self.value(&parts[0])?.is_truthy();
                self.value(&parts[if holds { 1 } else { 2 }])
            }
            Expr::Increment { location, by, gives_old } => {
                let old = number_of(&self.value(location)?);
                self.assign(location, (old + by).into())?;
                Ok(if *gives_old { old } else { old + by }.into())
            }
        }
    }

    fn object(&mut self, fields: &[(Arc<str>, Expr)]) -> Evaluated {
        let fields = fields.iter().map(|(name, expr)| Ok((name.clone(), self.value(expr)?)));
        within_limits(Value::object(fields.collect::<Evaluated<Vec<_>>>()?))
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Evaluated {
        let result = function.call(arguments.iter().map(|argument| self.value(argument)))?;
        if let (Function::In, Value::String(name)) = (function, &result) {
            let state = self.tables.find_by_any_name(name);
            return Ok(state.is_some_and(|state| self.memory.bits.has(state)).into());
        }
        Ok(result)
    }

    fn unary(&mut self, operator: Unary, operand: &Expr) -> Evaluated {
        let value = match (operator, operand) {
            (Unary::TypeOf, Expr::Undeclared(_)) => Value::Undefined,
            _ => self.value(operand)?,
        };
        Ok(match operator {
            Unary::Not => (!value.is_truthy()).into(),
            Unary::Negate => (-number_of(&value)).into(),
            Unary::Plus => number_of(&value).into(),
            Unary::TypeOf => match value {
                Value::Undefined => word!("undefined"),
                Value::Bool(_) => word!("boolean"),
                Value::Number(_) => word!("number"),
                Value::String(_) => word!("string"),
                Value::Null | Value::Array(_) | Value::Object(_) => word!("object"),
            },
        })
    }

    /// The first term with this truth, or else the last.
    fn first_that_is(&mut self, truth: bool, terms: &[Expr]) -> Evaluated {
        let mut value = Value::Undefined;
        for term in terms {
            value = self.value(term)?;
            if value.is_truthy() == truth {
                break;
            }
        }
        Ok(value)
    }

    fn event(&self) -> Option<&Event> {
        self.memory.session.as_ref()?.event.as_ref()
    }

    fn system(&self, variable: System) -> Value {
        let Some(session) = &self.memory.session else { return Value::Undefined };
        match variable {
            System::Event => self.event().map_or(Value::Undefined, |event| {
                let fields = EVENT_FIELDS.iter();
                Value::object(fields.map(|&(name, field)| (name, self.event_field(event, field))))
            }),
            System::SessionId => session.id.to_string().into(),
            System::Name => self.tables.name.as_str().into(),
            System::IoProcessors => {
                let processor = Value::object([("location", session.address())]);
                Value::object([(PROCESSOR, processor.clone()), ("scxml", processor)])
            }
        }
    }

    fn event_field(&self, event: &Event, field: EventField) -> Value {
        let is_sent = matches!(event.origin, Origin::Sent | Origin::Delayed);
        match field {
            EventField::Name => event.name(self.tables).clone().into(),
            EventField::Type => match event.origin {
                Origin::Platform => word!("platform"),
                Origin::Raised => word!("internal"),
                Origin::Host | Origin::Sent | Origin::Delayed => word!("external"),
            },
            EventField::SendId => event.send_id.clone().map(Value::String).unwrap_or_default(),
            EventField::Origin if is_sent => {
                self.memory.session.as_ref().map(|own| own.address().into()).unwrap_or_default()
            }
            EventField::OriginType if is_sent => word!(PROCESSOR),
            EventField::Origin | EventField::OriginType | EventField::InvokeId => Value::Undefined,
            EventField::Data => event.data.clone(),
        }
    }

    /// Stores `value`. On failure nothing has changed.
    pub fn assign(&mut self, location: &Expr, value: Value) -> Evaluated<()> {
        if let Expr::Property(property) = location {
            self.memory.values[property.index()] = value;
            return Ok(());
        }
        let mut keys = [const { Value::Undefined }; limits::EXPRESSION_DEPTH];
        let (property, depth) = self.path(location, &mut keys)?;
        let (keys, root) = (&keys[..depth], &mut self.memory.values[property]);
        let may_grow = !matches!(value, Value::Number(_) | Value::Bool(_));
        // Replacing a number needs no check and no copy to go back to.
        if !may_grow && let Some(slot) = existing(root, keys) {
            *slot = value;
            return Ok(());
        }
        let mut changed = root.clone();
        let (last, leading) = keys.split_last().ok_or("this cannot be assigned to")?;
        match existing(&mut changed, leading) {
            Some(Value::Object(fields)) => fields.set(text_of(last), value),
            Some(Value::Array(items)) => {
                let index = index_of(last).ok_or_else(|| format!("`{last}` is not an index"))?;
                if index >= limits::VALUE_SIZE {
                    return Err(too_large());
                }
                let items = Arc::make_mut(items);
                items.resize(items.len().max(index + 1), Value::Undefined);
                items[index] = value;
            }
            _ => return Err(format!("cannot set `{last}`: what would hold it is not an object")),
        }
        *root = within_limits(changed)?;
        Ok(())
    }

    /// Evaluates the keys that lead to `location`. Gives its property and their number.
    fn path(&mut self, location: &Expr, keys: &mut [Value]) -> Evaluated<(usize, usize)> {
        match location {
            Expr::Property(property) => Ok((property.index(), 0)),
            Expr::Member(parts) => {
                let (property, depth) = self.path(&parts[0], keys)?;
                *keys.get_mut(depth).ok_or_else(too_large)? = self.value(&parts[1])?;
                Ok((property, depth + 1))
            }
            _ => Err(self.value(location).err().unwrap_or("this cannot be assigned to".into())),
        }
    }
}

/// The part of `root` that `keys` lead to.
fn existing<'a>(root: &'a mut Value, keys: &[Value]) -> Option<&'a mut Value> {
    keys.iter().try_fold(root, |value, key| match value {
        Value::Array(items) => Arc::make_mut(items).get_mut(index_of(key)?),
        Value::Object(fields) => fields.get_mut(&text_of(key)),
        _ => None,
    })
}
