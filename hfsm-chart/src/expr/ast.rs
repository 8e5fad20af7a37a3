//! An expression, parsed.

use std::sync::Arc;

use crate::value::Value;

#[derive(Clone)]
pub(crate) enum Expr {
    Constant(Value),
    Property(usize),
    /// A name that the chart does not declare. Only `typeof` can take it.
    Undeclared(Box<str>),
    /// Text that the built-in evaluator cannot run, with the reason.
    Invalid(Box<str>),
    System(System),
    /// `_event.name` and its like, which need no `_event` object to be built.
    EventField(EventField),
    IsActive(usize),
    Array(Vec<Expr>),
    Object(Vec<(Arc<str>, Expr)>),
    Member(Box<[Expr; 2]>),
    Call(Function, Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    Conditional(Box<[Expr; 3]>),
    Increment {
        location: Box<Expr>,
        by: f64,
        gives_old: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum System {
    Event,
    SessionId,
    Name,
    IoProcessors,
}

#[derive(Clone, Copy)]
pub(crate) enum EventField {
    Name,
    Type,
    SendId,
    Origin,
    OriginType,
    InvokeId,
    Data,
}

pub(crate) const EVENT_FIELDS: [(&str, EventField); 7] = [
    ("name", EventField::Name),
    ("type", EventField::Type),
    ("sendid", EventField::SendId),
    ("origin", EventField::Origin),
    ("origintype", EventField::OriginType),
    ("invokeid", EventField::InvokeId),
    ("data", EventField::Data),
];

#[derive(Clone, Copy)]
pub(crate) enum Unary {
    Not,
    Negate,
    Plus,
    TypeOf,
}

#[derive(Clone, Copy)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Same,
    NotSame,
    In,
}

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
    ToString,
}

impl Expr {
    /// Whether it is a property, or a member of one.
    pub fn is_location(&self) -> bool {
        matches!(self.base(), Self::Property(_))
    }

    /// What it is a member of, at any depth, or else itself.
    pub fn base(&self) -> &Self {
        if let Self::Member(parts) = self { parts[0].base() } else { self }
    }

    /// Whether both are sure to be the same location.
    pub fn is_same_place(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Property(own), Self::Property(other)) => own == other,
            (Self::Constant(own), Self::Constant(other)) => own == other,
            (Self::Member(own), Self::Member(other)) => {
                own.iter().zip(&**other).all(|(own, other)| own.is_same_place(other))
            }
            _ => false,
        }
    }

    /// Whether the truth of each property is enough to know its own.
    pub fn needs_only_truth(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Property(_) | Self::IsActive(_) => true,
            Self::Unary(Unary::Not, inner) => inner.needs_only_truth(),
            Self::All(terms) | Self::Any(terms) => terms.iter().all(Self::needs_only_truth),
            _ => false,
        }
    }

    /// The expressions directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Array(parts) | Self::Call(_, parts) | Self::All(parts) | Self::Any(parts) => {
                parts.iter().collect()
            }
            Self::Object(fields) => fields.iter().map(|field| &field.1).collect(),
            Self::Member(parts) | Self::Binary(_, parts) => parts.iter().collect(),
            Self::Conditional(parts) => parts.iter().collect(),
            Self::Unary(_, part) | Self::Increment { location: part, .. } => vec![part],
            _ => Vec::new(),
        }
    }
}
