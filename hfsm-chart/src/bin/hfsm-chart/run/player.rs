//! Steps an instance, for the prompt and the JSON protocol alike.

use std::fmt::Write;
use std::time::Duration;

use hfsm::Observer;
use hfsm::debug::Recorder;
use hfsm_chart::{
    ActionError, ChartControl, CustomAction, Dialect, EnterError, ExecutionError, Host, Instance,
    Outcome, PropertyKey, SentEvent, Value, limits,
};

use crate::console::note;

/// One line of input. Its parts apply in this order.
#[derive(Default)]
pub struct Input {
    pub set: Vec<(PropertyKey, Value)>,
    pub advance: Duration,
    /// Each with its data.
    pub events: Vec<(String, Value)>,
}

pub struct Player<'a> {
    pub instance: Instance,
    pub host: Console<'a>,
}

impl Player<'_> {
    pub fn start(&mut self) -> Result<Outcome, EnterError> {
        self.instance.enter(&mut self.host)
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
        outcome
    }
}

/// Writes what a chart says to standard error.
pub struct Console<'a> {
    sent: Vec<String>,
    sent_bytes: usize,
    recorder: Option<&'a mut Recorder>,
}

impl<'a> Console<'a> {
    pub fn new(recorder: Option<&'a mut Recorder>) -> Self {
        Self { sent: Vec::new(), sent_bytes: 0, recorder }
    }

    /// What the chart has sent since the last call, each as JSON.
    pub fn take_sent(&mut self) -> Vec<String> {
        self.sent_bytes = 0;
        std::mem::take(&mut self.sent)
    }
}

impl Host for Console<'_> {
    fn observer(&mut self) -> Option<&mut dyn Observer> {
        Some(self.recorder.as_mut()?)
    }

    fn sent(
        &mut self,
        event: &SentEvent<'_>,
        control: &mut ChartControl<'_>,
    ) -> Result<(), ActionError> {
        let text = |text: Option<&str>| text.map(Value::from).unwrap_or_default();
        let (name, data) = (event.name.into(), event.data.clone());
        let fields = [
            ("name", name),
            ("data", data),
            ("target", text(event.target)),
            ("type", text(event.kind)),
        ];
        // A chart in a loop must not fill the memory.
        if self.sent_bytes <= limits::FILE_BYTES {
            let line = Value::object(fields).to_json();
            self.sent_bytes += line.len();
            self.sent.push(line);
            if self.sent_bytes > limits::FILE_BYTES {
                note(format_args!(
                    "warning: only {} MiB of a step's sends are listed",
                    limits::FILE_BYTES >> 20
                ));
            }
        }
        ().sent(event, control)
    }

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
