//! Evaluates and assigns, by the built-in evaluator or by the engine.

mod builtin;
mod model;
mod store;

pub(crate) use builtin::Evaluator;
pub(crate) use model::Items;
