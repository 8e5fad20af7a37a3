//! Steps an instance, for the prompt, the JSON protocol and the server alike.

use std::fmt::Write;
use std::num::NonZeroU32;
use std::time::Duration;

use hfsm::Observer;
use hfsm::debug::Recorder;
use hfsm_chart::{
    ActionError, Chart, ChartControl, CustomAction, Dialect, EnterError, ExecutionError, Host,
    Instance, Outcome, SentEvent, Value, limits,
};

use crate::console::note;
use crate::input::Input;

/// How a chart is run.
#[derive(clap::Args)]
pub struct Settings {
    /// The most rounds in one step of a synchronous chart
    #[arg(long, value_name = "N", default_value_t = NonZeroU32::MIN)]
    step_limit: NonZeroU32,
    /// The seed of `Math.random`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub struct Player {
    pub instance: Instance,
    pub host: Console,
}

impl Player {
    pub fn new(chart: &Chart, settings: &Settings, recorder: Option<Recorder>) -> Self {
        let instance = Instance::new(chart)
            .with_step_limit(settings.step_limit.get())
            .with_seed(settings.seed);
        Self { instance, host: Console { sent: Vec::new(), sent_bytes: 0, recorder } }
    }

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
            let is_due = instance.is_entered() && instance.next_due() == Some(Duration::ZERO);
            if instance.chart().dialect() == Dialect::Scxml && is_due {
                outcome |= instance.update(host);
            }
            instance.send_named_with(&name, data);
        }
        outcome |= instance.update(host);
        outcome
    }
}

/// Writes what a chart says to standard error.
pub struct Console {
    sent: Vec<String>,
    sent_bytes: usize,
    pub recorder: Option<Recorder>,
}

impl Console {
    /// What the chart has sent since the last call, each as JSON.
    pub fn take_sent(&mut self) -> Vec<String> {
        self.sent_bytes = 0;
        std::mem::take(&mut self.sent)
    }
}

impl Host for Console {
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
