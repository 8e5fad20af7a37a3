//! SCXML's data model: each thing that a chart does with its data, by whichever evaluator it has.

use std::sync::Arc;

use super::builtin::Evaluator;
use crate::content::Code;
use crate::dialect::Dialect;
use crate::expr::{Evaluated, Expr, Fault, Scope, System, count, needs_engine, parse};
use crate::script::Script;
use crate::tables::Tables;
use crate::value::Value;

/// What a `<foreach>` goes through.
pub(crate) enum Items {
    Values(Arc<Vec<Value>>),
    /// The engine holds this many.
    InEngine(usize),
}

impl Items {
    pub fn len(&self) -> usize {
        match self {
            Self::Values(items) => items.len(),
            Self::InEngine(length) => *length,
        }
    }
}

impl Evaluator<'_> {
    /// `None` if the built-in evaluator runs the chart.
    #[inline]
    fn in_engine<T>(&mut self, job: impl FnOnce(&Script) -> T) -> Option<T> {
        let script = self.memory.script()?;
        script.look_at(
            &self.memory.bits[..self.tables.layout.state_words],
            self.memory.session()?.now,
        );
        let result = job(script);
        *self.work += script.take_work();
        Some(result)
    }

    /// A copy of the value.
    #[inline]
    pub fn value(&mut self, code: &Code) -> Evaluated {
        match (&code.text, &code.expr) {
            (None, Expr::Constant(value)) => Ok(value.clone()),
            _ => self
                .in_engine(|it| it.value(code, true))
                .unwrap_or_else(|| self.evaluate(&code.expr)),
        }
    }

    /// As [`value`](Self::value), but what cannot be copied is described.
    pub fn shown(&mut self, code: &Code) -> Evaluated {
        self.in_engine(|it| it.value(code, false)).unwrap_or_else(|| self.operand(&code.expr))
    }

    #[inline]
    pub fn holds(&mut self, code: &Code) -> Evaluated<bool> {
        let result = self.in_engine(|it| it.holds(code));
        result.unwrap_or_else(|| self.evaluate(&code.expr).map(|value| value.is_truthy()))
    }

    #[inline]
    pub fn assign(&mut self, location: &Code, value: &Code) -> Evaluated<()> {
        let Some(result) = self.in_engine(|it| it.assign(location, value)) else {
            return self.assign_expr(&location.expr, &value.expr);
        };
        if let (Ok(()), Expr::Property(property)) = (&result, location.expr.base()) {
            self.note_assigned(*property);
        }
        result
    }

    /// Gives a property its first value, which is undefined if that fails.
    pub fn bind(&mut self, property: usize, value: &Code) -> Evaluated<()> {
        let name = self.tables.properties.name(property);
        self.in_engine(|it| it.bind(name, value)).unwrap_or_else(|| {
            let result = self.evaluate(&value.expr);
            self.replace(property, result.as_ref().cloned().unwrap_or_default());
            result.map(drop)
        })
    }

    pub fn run(&mut self, source: &Arc<str>) -> Evaluated<()> {
        self.in_engine(|it| it.run(source)).unwrap_or_else(|| Err(needs_engine("<script>")))
    }

    /// Tells the engine of a new `_event`.
    #[inline]
    pub fn publish_event(&mut self) {
        if self.memory.script().is_some() {
            let event = self.system(System::Event);
            if let Some(script) = self.memory.session_mut().and_then(|it| it.script.as_mut()) {
                script.set_event(event);
            }
        }
    }

    /// [`end_loop`](Self::end_loop) must follow.
    pub fn begin_loop(&mut self, array: &Code) -> Evaluated<Items> {
        if let Some(length) = self.in_engine(|it| it.begin_loop(array)) {
            return length.map(Items::InEngine);
        }
        match self.evaluate(&array.expr)? {
            Value::Array(items) => Ok(Items::Values(items)),
            other => Err(format!("`{other}` is not an array")),
        }
    }

    pub fn begin_round(
        &mut self,
        items: &Items,
        round: usize,
        item: usize,
        index: Option<usize>,
    ) -> Evaluated<()> {
        let Items::Values(items) = items else {
            let name = |property| Value::String(self.tables.properties.name(property).clone());
            let (item, index) = (name(item), index.map(name).unwrap_or_default());
            return self.in_engine(|it| it.begin_round(round, item, index)).unwrap_or(Ok(()));
        };
        for (property, value) in [(Some(item), items[round].clone()), (index, count(round))] {
            if let Some(property) = property {
                self.replace(property, value);
                self.note_assigned(property);
            }
        }
        Ok(())
    }

    pub fn end_loop(&mut self) {
        if let Some(script) = self.memory.session_mut().and_then(|it| it.script.as_mut()) {
            script.end_loop();
        }
    }

    /// Evaluates text that was not known to be an expression when the chart was loaded.
    pub fn value_of_text(&mut self, text: &str) -> Evaluated {
        let expr = match parse(text, &mut Known(self.tables)) {
            Ok(expr) => expr,
            Err(Fault::Syntax(reason)) => {
                Expr::Invalid(format!("`{text}` does not parse: {reason}").into())
            }
            Err(Fault::Unknown(what)) => Expr::Invalid(needs_engine(&what).into()),
        };
        self.value(&Code { expr, text: Some(text.into()) })
    }
}

/// The names of a chart that has been loaded.
struct Known<'a>(&'a Tables);

impl Scope for Known<'_> {
    fn dialect(&self) -> Dialect {
        self.0.dialect
    }

    fn variable(&mut self, name: &str, _: bool) -> Expr {
        self.0.properties.find(name).map_or_else(|| Expr::Undeclared(name.into()), Expr::Property)
    }

    fn is_declared(&self, name: &str) -> bool {
        self.0.dialect == Dialect::Scxml && self.0.properties.find(name).is_some()
    }

    fn is_active(&mut self, name: &str) -> Expr {
        self.0.find_by_any_name(name).map_or(Expr::Constant(false.into()), Expr::IsActive)
    }
}
