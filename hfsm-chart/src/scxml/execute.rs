//! Runs executable content.

use std::sync::Arc;

use super::interpreter::Interpreter;
use crate::bits::Bits;
use crate::content::{Block, Code, Data, Located, Statement};
use crate::errors::{ExecutionError, Place};
use crate::eval::{Evaluator, Items};
use crate::event::{Event, Name, Origin};
use crate::expr::{Evaluated, text_of};
use crate::host::Host;
use crate::limits;
use crate::script::Script;
use crate::value::Value;

/// An error event has been raised, and the rest of the block is to be skipped.
pub(super) struct Failed;

pub(super) type Executed<T = ()> = Result<T, Failed>;

pub(super) const EXECUTION: &str = "error.execution";

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    #[inline]
    pub(super) fn evaluator(&mut self) -> Evaluator<'_> {
        Evaluator { tables: self.tables, memory: self.run.memory, work: &mut self.work }
    }

    #[cold]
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
        self.flush_console();
        self.run.report(&ExecutionError { file: self.tables.file.clone(), place, reason });
        let event = Event::new(self.tables.event_named(name), Origin::Platform, data);
        self.raise(Event { send_id, ..event });
        Failed
    }

    #[inline]
    pub(super) fn check<T>(&mut self, place: Place, result: Evaluated<T>) -> Executed<T> {
        result.map_err(|reason| self.raise_error(EXECUTION, place, reason, None))
    }

    /// Does something with the data, for the element at `place`.
    #[inline]
    pub(super) fn attempt<T>(
        &mut self,
        place: Place,
        job: impl FnOnce(&mut Evaluator<'_>) -> Evaluated<T>,
    ) -> Executed<T> {
        let result = job(&mut self.evaluator());
        self.check(place, result)
    }

    /// A condition that fails is false.
    pub(super) fn holds(&mut self, condition: &Located<Code>) -> bool {
        self.attempt(condition.place, |data| data.holds(&condition.item)).unwrap_or(false)
    }

    /// Gives the state's `<data>` their first values, unless they have had them.
    pub(super) fn bind_data(&mut self, state: usize) {
        for Data { property, value, .. } in &self.tables.contents[state].data {
            let is_bound = self.tables.property_bit(*property);
            if !self.run.memory.bits.has(is_bound) {
                self.run.memory.bits.add(is_bound);
                _ = self.attempt(value.place, |data| data.bind(*property, &value.item));
            }
        }
    }

    pub(super) fn flush_console(&mut self) {
        for line in self.run.memory.script().map(Script::take_console).unwrap_or_default() {
            self.run.host.log("", Some(&line.into()));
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
            Statement::Raise(event) => {
                self.raise(Event::new(Name::Known(*event), Origin::Raised, Value::Undefined));
            }
            Statement::Send(send) => self.send(place, send)?,
            Statement::Cancel(id) => {
                let id = Some(text_of(&self.attempt(place, |data| data.value(id))?));
                let queue = &mut self.session().queue;
                queue.retain(|event| event.origin != Origin::Delayed || event.send_id != id);
            }
            Statement::Assign { location, value } => {
                self.attempt(place, |data| data.assign(location, value))?;
            }
            Statement::Log { label, value } => {
                let value = self
                    .attempt(place, |data| value.as_ref().map(|it| data.shown(it)).transpose())?;
                self.flush_console();
                self.run.host.log(label, value.as_ref());
            }
            Statement::If(branches) => {
                if let Some((_, block)) = branches.iter().find(|branch| self.holds(&branch.0)) {
                    self.execute_all(block)?;
                }
            }
            Statement::Foreach { array, item, index, body } => {
                let items = self.attempt(place, |data| data.begin_loop(array))?;
                let result = self.rounds(place, &items, *item, *index, body);
                self.evaluator().end_loop();
                result?;
            }
            Statement::Script(source) => {
                self.attempt(place, |data| data.run(source))?;
                self.flush_console();
            }
            Statement::Custom(action) => {
                let (host, mut control) = self.run.with_control();
                let result = host.custom(action, &mut control);
                self.check(place, result.map_err(|error| error.to_string()))?;
            }
            Statement::Invalid(reason) => self.check(place, Err(reason.clone()))?,
        }
        Ok(())
    }

    fn rounds(
        &mut self,
        place: Place,
        items: &Items,
        item: usize,
        index: Option<usize>,
        body: &Block,
    ) -> Executed {
        for round in 0..items.len() {
            self.work += 1;
            if self.work > limits::WORK {
                let reason =
                    format!("the call is past its limit of {} units of work", limits::WORK);
                return self.check(place, Err(reason));
            }
            self.attempt(place, |data| data.begin_round(items, round, item, index))?;
            self.execute_all(body)?;
        }
        Ok(())
    }
}
