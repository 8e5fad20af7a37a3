//! Runs executable content.

use std::sync::Arc;

use hfsm::Outcome;

use super::{Event, Interpreter, Origin};
use crate::bits::Bits;
use crate::content::{Block, Located, Place, Statement};
use crate::expr::{Evaluator, Expr, count, text_of};
use crate::{ChartControl, ExecutionError, Host, Value, limits};

/// An error event has been raised, and the rest of the block is to be skipped.
pub(super) struct Failed;

pub(super) type Executed<T = ()> = Result<T, Failed>;

pub(super) const EXECUTION: &str = "error.execution";

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    pub(super) fn evaluator(&mut self) -> Evaluator<'_> {
        Evaluator { tables: self.tables, memory: self.run.memory }
    }

    pub(super) fn raise_error(
        &mut self,
        name: &str,
        place: Place,
        reason: String,
        send_id: Option<Arc<str>>,
    ) -> Failed {
        let data = Value::object([
            ("tagname", Value::from(place.element)),
            ("line", place.line.into()),
            ("column", place.column.into()),
            ("reason", reason.as_str().into()),
        ]);
        self.run.report(&ExecutionError { file: self.tables.file.clone(), place, reason });
        self.raise(Event { send_id, data, ..Event::named(self.tables, name, Origin::Platform) });
        Failed
    }

    pub(super) fn check<T>(&mut self, place: Place, result: Result<T, String>) -> Executed<T> {
        result.map_err(|reason| self.raise_error(EXECUTION, place, reason, None))
    }

    pub(super) fn evaluate(&mut self, place: Place, expr: &Expr) -> Executed<Value> {
        let result = self.evaluator().value(expr);
        self.check(place, result)
    }

    fn assign(&mut self, place: Place, location: &Expr, value: Value) -> Executed {
        let result = self.evaluator().assign(location, value);
        self.check(place, result)
    }

    /// A condition that fails is false.
    pub(super) fn holds(&mut self, condition: &Located<Expr>) -> bool {
        self.evaluate(condition.place, &condition.item).is_ok_and(|value| value.is_truthy())
    }

    /// Gives the state's `<data>` their first values, unless they have had them.
    pub(super) fn bind_data(&mut self, state: usize) {
        for (property, expr) in &self.tables.contents[state].data {
            let is_bound = self.tables.property_bit(*property);
            if !self.run.memory.bits.has(is_bound) {
                self.run.memory.bits.add(is_bound);
                let value = self.evaluate(expr.place, &expr.item).unwrap_or_default();
                self.run.memory.values[property.index()] = value;
            }
        }
    }

    pub(super) fn execute_blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            self.execute_block(block);
        }
    }

    pub(super) fn execute_block(&mut self, block: &Block) {
        // The error event is all that a failure leaves behind.
        let _ = self.execute_all(block);
    }

    fn execute_all(&mut self, block: &Block) -> Executed {
        block.iter().try_for_each(|statement| self.execute(statement.place, &statement.item))
    }

    fn execute(&mut self, place: Place, statement: &Statement) -> Executed {
        match statement {
            Statement::Raise(event) => self.raise(Event::new(*event, Origin::Raised)),
            Statement::Send(send) => self.send(place, send)?,
            Statement::Cancel(id) => {
                let id = Some(text_of(&self.evaluate(place, id)?));
                let queue = &mut self.session().queue;
                queue.retain(|(_, event)| event.origin != Origin::Delayed || event.send_id != id);
            }
            Statement::Assign { location, value } => {
                let value = self.evaluate(place, value)?;
                self.assign(place, location, value)?;
            }
            Statement::Log { label, value } => {
                let value = value.as_ref().map(|expr| self.evaluate(place, expr)).transpose()?;
                self.run.host.log(label, value.as_ref());
            }
            Statement::If(branches) => {
                if let Some((_, block)) = branches.iter().find(|branch| self.holds(&branch.0)) {
                    self.execute_all(block)?;
                }
            }
            Statement::Foreach { array, item, index, body } => {
                self.foreach(place, array, item, index.as_ref(), body)?;
            }
            Statement::Custom(action) => {
                let mut control = ChartControl { chart: self.run.chart, memory: self.run.memory };
                let result = self.run.host.custom(action, &mut control);
                self.check(place, result.map_err(|error| error.to_string()))?;
            }
        }
        Ok(())
    }

    fn foreach(
        &mut self,
        place: Place,
        array: &Expr,
        item: &Expr,
        index: Option<&Expr>,
        body: &Block,
    ) -> Executed {
        let items = match self.evaluate(place, array)? {
            Value::Array(items) => items,
            other => return self.check(place, Err(format!("`{other}` is not an array"))),
        };
        // An illegal name is an error even if there is nothing to go through.
        for variable in [Some(item), index].into_iter().flatten() {
            self.evaluate(place, variable)?;
        }
        for (position, value) in items.iter().enumerate() {
            self.work += 1;
            if self.work > limits::WORK {
                self.run.outcome |= Outcome::LOOPED;
                let reason = format!("more than {} rounds in one call", limits::WORK);
                return self.check(place, Err(reason));
            }
            self.assign(place, item, value.clone())?;
            if let Some(index) = index {
                self.assign(place, index, count(position))?;
            }
            self.execute_all(body)?;
        }
        Ok(())
    }
}
