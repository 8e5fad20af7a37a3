//! The built-in evaluator.

use std::sync::{Arc, LazyLock};

use crate::bits::Bits;
use crate::event::{Event, Origin, PROCESSOR, address, processors};
use crate::expr::{
    EVENT_FIELDS, Evaluated, EventField, Expr, Function, System, Unary, binary, call, member,
    number_of, too_large,
};
use crate::limits;
use crate::memory::Memory;
use crate::tables::Tables;
use crate::value::Value;

/// Text that is made once, so that giving it allocates nothing.
macro_rules! word {
    ($text:expr) => {{
        static WORD: LazyLock<Value> = LazyLock::new(|| $text.into());
        WORD.clone()
    }};
}

/// How many elements, and how many bytes of text, make one unit of [`limits::WORK`].
const ELEMENTS_A_WORK: usize = 64;
const BYTES_A_WORK: usize = 16_384;

pub(crate) struct Evaluator<'a> {
    pub tables: &'a Tables,
    pub memory: &'a mut Memory,
    /// That of the whole call.
    pub work: &'a mut usize,
}

impl Evaluator<'_> {
    pub fn evaluate(&mut self, expr: &Expr) -> Evaluated {
        match expr {
            Expr::Constant(value) => Ok(value.clone()),
            Expr::Property(property) => Ok(self.memory.value(self.tables, *property)),
            Expr::Undeclared(name) => Err(format!("no data `{name}`")),
            Expr::Invalid(reason) => Err(reason.to_string()),
            Expr::System(variable) => Ok(self.system(*variable)),
            Expr::EventField(field) => match self.event() {
                Some(event) => Ok(self.event_field(event, *field)),
                None => Err("`_event` has no value before the first event".to_owned()),
            },
            Expr::IsActive(state) => Ok(self.memory.bits.has(*state).into()),
            Expr::Array(items) => {
                let array = items.iter().map(|item| self.evaluate(item)).collect::<Evaluated>()?;
                self.built(array)
            }
            Expr::Object(fields) => self.object(fields),
            Expr::Member(parts) => {
                let object = self.evaluate(&parts[0])?;
                // Text is gone through to be counted, and an array is not.
                if let Value::String(_) = object {
                    self.measure(&object)?;
                }
                member(&object, &self.operand(&parts[1])?)
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Unary(operator, operand) => self.unary(*operator, operand),
            Expr::Binary(operator, sides) => {
                let result =
                    binary(*operator, &self.operand(&sides[0])?, &self.operand(&sides[1])?);
                self.built(result?)
            }
            Expr::All(terms) => self.first_that_is(false, terms),
            Expr::Any(terms) => self.first_that_is(true, terms),
            Expr::Conditional(parts) => {
                let holds = self.evaluate(&parts[0])?.is_truthy();
                self.evaluate(&parts[if holds { 1 } else { 2 }])
            }
            Expr::Increment { location, by, gives_old } => {
                let old = self.increment(location, *by)?;
                Ok(if *gives_old { old } else { old + by }.into())
            }
        }
    }

    /// Evaluates something that is about to be gone through.
    #[inline]
    pub(super) fn operand(&mut self, expr: &Expr) -> Evaluated {
        let value = self.evaluate(expr)?;
        if !is_small(&value) {
            self.measure(&value)?;
        }
        Ok(value)
    }

    /// Checks the size of a value that has just been made.
    #[inline]
    pub fn built(&mut self, value: Value) -> Evaluated {
        if is_small(&value) || self.measure(&value)?.is_some() {
            Ok(value)
        } else {
            Err(too_large())
        }
    }

    /// Gives the value's size, if that is within the limits, and counts the work of going through it.
    pub(super) fn measure(&mut self, value: &Value) -> Evaluated<Option<usize>> {
        let size = value.size();
        let rate = if let Value::String(_) = value { BYTES_A_WORK } else { ELEMENTS_A_WORK };
        *self.work += size.unwrap_or(limits::VALUE_SIZE) / rate;
        if *self.work > limits::WORK {
            return Err(format!("the call is past its limit of {} units of work", limits::WORK));
        }
        Ok(size)
    }

    fn object(&mut self, fields: &[(Arc<str>, Expr)]) -> Evaluated {
        let fields = fields.iter().map(|(name, expr)| Ok((name.clone(), self.evaluate(expr)?)));
        let object = Value::object(fields.collect::<Evaluated<Vec<_>>>()?);
        self.built(object)
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Evaluated {
        let result = call(function, arguments.iter().map(|argument| self.operand(argument)))?;
        if let (Function::In, Value::String(name)) = (function, &result) {
            let state = self.tables.find_by_any_name(name).filter(|_| !name.is_empty());
            return Ok(state.is_some_and(|state| self.memory.bits.has(state)).into());
        }
        self.built(result)
    }

    fn unary(&mut self, operator: Unary, operand: &Expr) -> Evaluated {
        Ok(match (operator, operand) {
            (Unary::Not, _) => (!self.evaluate(operand)?.is_truthy()).into(),
            (Unary::Negate, _) => (-number_of(&self.operand(operand)?)).into(),
            (Unary::Plus, _) => number_of(&self.operand(operand)?).into(),
            (Unary::TypeOf, Expr::Undeclared(_)) => word!("undefined"),
            (Unary::TypeOf, _) => match self.evaluate(operand)? {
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
            value = self.evaluate(term)?;
            if value.is_truthy() == truth {
                break;
            }
        }
        Ok(value)
    }

    fn event(&self) -> Option<&Event> {
        self.memory.session()?.event.as_ref()
    }

    pub fn system(&self, variable: System) -> Value {
        let Some(session) = self.memory.session() else { return Value::Undefined };
        match variable {
            System::Event => self.event().map_or(Value::Undefined, |event| {
                let fields = EVENT_FIELDS.iter();
                Value::object(fields.map(|&(name, field)| (name, self.event_field(event, field))))
            }),
            System::SessionId => session.id.to_string().into(),
            System::Name => self.tables.name.as_str().into(),
            System::IoProcessors => processors(address(session.id)),
        }
    }

    fn event_field(&self, event: &Event, field: EventField) -> Value {
        let sender = || {
            let is_sent = matches!(event.origin, Origin::Sent | Origin::Delayed);
            let own = self.memory.session().map(|session| session.id).filter(|_| is_sent);
            event.route.as_ref().and_then(|route| route.sender).or(own)
        };
        match field {
            EventField::Name => Some(self.tables.name_of(&event.name).clone().into()),
            EventField::Type => Some(match event.origin {
                Origin::Platform => word!("platform"),
                Origin::Raised => word!("internal"),
                Origin::Host | Origin::Sent | Origin::Delayed => word!("external"),
            }),
            EventField::SendId => event.send_id.clone().map(Value::String),
            EventField::Origin => sender().map(|id| address(id).into()),
            EventField::OriginType => sender().map(|_| word!(PROCESSOR)),
            EventField::InvokeId => event.invoke_id().cloned().map(Value::String),
            EventField::Data => Some(event.data.clone()),
        }
        .unwrap_or_default()
    }
}

#[inline]
fn is_small(value: &Value) -> bool {
    match value {
        Value::String(text) => text.len() < BYTES_A_WORK,
        other => !matches!(other, Value::Array(_) | Value::Object(_)),
    }
}
