//! Steps an instance, for the prompt and the JSON protocol alike.

use std::fmt::Write;
use std::time::Duration;

use hfsm_chart::{
    ActionError, ChartControl, CustomAction, Dialect, EnterError, ExecutionError, Host, Instance,
    Outcome, PropertyKey, Value,
};

use crate::note;

/// One line of input. Its parts apply in this order.
#[derive(Default)]
pub struct Input {
    pub set: Vec<(PropertyKey, Value)>,
    pub advance: Duration,
    /// Each with its data.
    pub events: Vec<(String, Value)>,
}

pub struct Player<H> {
    pub instance: Instance,
    pub host: H,
}

impl<H: Host> Player<H> {
    pub fn start(&mut self) -> Result<Outcome, EnterError> {
        self.instance.enter(&mut self.host).inspect(|&outcome| warn_of_limits(outcome))
    }

    pub fn play(&mut self, input: Input) -> Outcome {
        let Self { instance, host } = self;
        for (property, value) in input.set {
            instance.set(property, value);
        }
        instance.advance(input.advance);
        let mut outcome = Outcome::default();
        for (name, data) in input.events {
            // SCXML finishes with all that came before; a synchronous step takes the whole set.
            if instance.chart().dialect() == Dialect::Scxml && instance.is_entered() {
                outcome |= instance.update(host);
            }
            instance.send_named_with(&name, data);
        }
        outcome |= instance.update(host);
        warn_of_limits(outcome);
        outcome
    }
}

fn warn_of_limits(outcome: Outcome) {
    if outcome.looped() {
        note("warning: the chart was stopped in a loop that did not settle");
    }
    if outcome.overflowed() {
        note("warning: a queue was full, so events were dropped");
    }
}

/// Writes what a chart says to standard error.
pub struct Console;

impl Host for Console {
    fn wants_actions(&self) -> bool {
        false
    }

    fn custom(
        &mut self,
        action: &CustomAction,
        _: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        let mut line = format!("action: {}", action.name());
        for (name, value) in action.attributes() {
            let _ = write!(line, " {name}={value:?}");
        }
        note(line);
        Ok(())
    }

    fn log(&mut self, label: &str, value: Option<&Value>) {
        match value {
            Some(value) if label.is_empty() => note(format_args!("log: {value}")),
            Some(value) => note(format_args!("log: {label}: {value}")),
            None => note(format_args!("log: {label}")),
        }
    }

    fn error(&mut self, error: &ExecutionError) {
        note(format_args!("warning: {error}"));
    }
}
