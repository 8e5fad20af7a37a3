use std::fmt;

use crate::chart::Chart;
use crate::content::CustomAction;
use crate::errors::ActionError;
use crate::eval::Evaluator;
use crate::keys::{EventKey, PropertyKey, StateKey};
use crate::memory::Memory;
use crate::value::Value;

/// Lets a host read and change the chart that is calling it, which may be an invoked chart.
pub struct ChartControl<'a> {
    pub(crate) chart: &'a Chart,
    pub(crate) memory: &'a mut Memory,
}

impl<'a> ChartControl<'a> {
    /// The chart.
    #[must_use]
    pub fn chart(&self) -> &'a Chart {
        self.chart
    }

    /// Whether the state is active.
    #[must_use]
    #[inline]
    pub fn is_active(&self, state: StateKey) -> bool {
        self.memory.is_active(self.chart.tables(), state)
    }

    /// The property's value, as [`Instance::get`](crate::Instance::get) gives it.
    #[must_use]
    #[inline]
    pub fn get(&self, property: PropertyKey) -> Value {
        self.memory.get(self.chart.tables(), property)
    }

    /// Sets a property. A synchronous chart sees it in its next
    /// [round](crate::Instance::with_step_limit).
    #[inline]
    pub fn set(&mut self, property: PropertyKey, value: impl Into<Value>) {
        self.memory.set(self.chart.tables(), property, value.into());
    }

    /// The value of an expression, with the chart's data and `_event`. It is parsed at each call.
    ///
    /// # Errors
    /// If it fails, or if it needs the script engine and the chart has the built-in evaluator.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value, ActionError> {
        let mut evaluator =
            Evaluator { tables: self.chart.tables(), memory: self.memory, work: &mut 0 };
        Ok(evaluator.value_of_text(expression)?)
    }

    /// Adds an event to a synchronous chart's next round, or to SCXML's external queue.
    #[inline]
    pub fn send(&mut self, event: EventKey) {
        self.send_with(event, Value::Undefined);
    }

    /// Like [`send`](Self::send), [with data](crate::Instance::send_with).
    #[inline]
    pub fn send_with(&mut self, event: EventKey, data: impl Into<Value>) {
        self.memory.send(self.chart.tables(), event, data.into(), |session| session.now);
    }

    /// Like [`send`](Self::send), for [any name](crate::Instance::send_named).
    pub fn send_named(&mut self, name: &str) {
        self.send_named_with(name, Value::Undefined);
    }

    /// Like [`send_named`](Self::send_named), [with data](crate::Instance::send_with).
    pub fn send_named_with(&mut self, name: &str, data: impl Into<Value>) {
        let tables = self.chart.tables();
        self.memory.receive(tables, tables.event_named(name), data.into(), |session| session.now);
    }

    /// As [`Instance::reply`](crate::Instance::reply).
    pub fn reply(&mut self, service: &str, name: &str, data: impl Into<Value>) -> bool {
        self.answer(service, Some(name), &data.into())
    }

    /// As [`Instance::finish`](crate::Instance::finish).
    pub fn finish(&mut self, service: &str, data: impl Into<Value>) -> bool {
        self.answer(service, None, &data.into())
    }

    fn answer(&mut self, service: &str, name: Option<&str>, data: &Value) -> bool {
        let now = self.memory.session().map(|session| session.now).unwrap_or_default();
        self.memory.answer(self.chart.tables(), service, name, data, now)
    }
}

impl fmt::Debug for ChartControl<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChartControl").field("chart", self.chart).finish_non_exhaustive()
    }
}

impl CustomAction {
    /// The value of the attribute `name`, read as an expression.
    ///
    /// # Errors
    /// If it has no such attribute, or as [`ChartControl::evaluate`].
    pub fn evaluate(
        &self,
        name: &str,
        control: &mut ChartControl<'_>,
    ) -> Result<Value, ActionError> {
        let missing = || format!("<{}> needs `{name}`", self.name);
        control.evaluate(self.attribute(name).ok_or_else(missing)?)
    }
}
