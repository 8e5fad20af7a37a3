//! The expression language: a small subset of ECMAScript. docs/scxml.md defines it.

mod eval;
mod functions;
mod lex;
mod operators;
mod parse;

use std::sync::Arc;

pub(crate) use eval::Evaluator;
pub(crate) use functions::Function;
pub(crate) use operators::{count, text_of, within_limits};
pub(crate) use parse::{Scope, is_variable_name, parse, parse_literal};

use crate::{PropertyKey, Value};

/// A value, or why there is none.
pub(crate) type Evaluated<T = Value> = Result<T, String>;

pub(crate) enum Expr {
    Constant(Value),
    Property(PropertyKey),
    /// A name that the chart does not declare. Only `typeof` can take it.
    Undeclared(Box<str>),
    /// Text that did not parse, with the reason.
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

const EVENT_FIELDS: [(&str, EventField); 7] = [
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

impl Expr {
    /// Whether it is a property, or a member of one.
    pub fn is_location(&self) -> bool {
        match self {
            Self::Property(_) => true,
            Self::Member(parts) => parts[0].is_location(),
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
}
