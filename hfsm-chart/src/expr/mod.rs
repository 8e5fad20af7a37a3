//! The part of ECMAScript that the built-in evaluator knows. docs/scripts.md defines it.

mod ast;
mod functions;
mod lex;
mod operators;
mod parse;
mod rewrite;
mod standard;

pub(crate) use ast::{Binary, EVENT_FIELDS, EventField, Expr, Function, System, Unary};
pub(crate) use functions::call;
pub(crate) use lex::words;
pub(crate) use operators::{
    Evaluated, binary, count, index_of, member, needs_engine, number_of, text_of, too_large,
};
pub(crate) use parse::{Fault, Scope, is_variable_name, parse};
pub(crate) use rewrite::{has_assignment, with_quoted_states, with_symbols};
pub(crate) use standard::is_method;
