//! Asks the engine whether text is ECMAScript, without running it.

use std::cell::OnceCell;

use super::engine::Engine;
use super::world::{Job, SharedWorld};
use crate::expr::Evaluated;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Expression,
    Location,
    Script,
}

/// Most charts never ask, so the engine starts at the first question.
#[derive(Default)]
pub(crate) struct SyntaxChecker(OnceCell<Evaluated<Engine>>);

impl SyntaxChecker {
    /// `None` if there is no engine to ask.
    pub fn check(&self, form: Form, text: &str) -> Option<Evaluated<()>> {
        let engine = self.0.get_or_init(|| Engine::new(&SharedWorld::default())).as_ref().ok()?;
        let function = match form {
            Form::Expression => "checkExpression",
            Form::Location => "checkLocation",
            Form::Script => "checkScript",
        };
        Some(engine.call(Job::Chart, function, &[text.into()]).map(drop))
    }
}
