use std::time::Duration;

use hfsm::{Kind, StateInfo};
use hfsm_chart::{
    Action, Chart, ChartControl, DiagnosticSeverity, ExecutionError, Host, Instance, Outcome, Value,
};

pub fn chart(xml: &str) -> Chart {
    Chart::parse("test.xml", xml).unwrap()
}

pub fn scxml(body: &str) -> Chart {
    chart(&format!("<scxml xmlns='http://www.w3.org/2005/07/scxml' name='Test'>{body}</scxml>"))
}

/// Text as it must stand in XML, between double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// The messages of the errors for which a file is refused.
pub fn refusal(xml: impl AsRef<[u8]>) -> String {
    let error = Chart::parse("test.xml", xml).unwrap_err();
    let errors = error.diagnostics().iter().filter(|it| it.severity() == DiagnosticSeverity::Error);
    errors.map(|it| format!("{}: {}", it.line(), it.message())).collect::<Vec<_>>().join("\n")
}

pub fn leaves(instance: &Instance) -> String {
    let leaves = instance.active_states().filter(|state| state.kind() == Kind::Leaf);
    leaves.map(StateInfo::name).collect::<Vec<_>>().join(" ")
}

/// Notes actions as `-leave =stay >take ~pass +enter`, and logs and errors apart from them.
#[derive(Default)]
pub struct Trace {
    pub actions: Vec<String>,
    pub logs: Vec<String>,
    pub errors: Vec<String>,
}

impl Host for Trace {
    fn act(&mut self, action: Action, control: &mut ChartControl<'_>) {
        let chart = control.chart();
        let name = |key| chart.state_info(key).map_or("(gone)", StateInfo::name);
        self.actions.push(match action {
            Action::Leave(key) => format!("-{}", name(key)),
            Action::Stay(key) => format!("={}", name(key)),
            Action::Pass(key) => format!("~{}", name(key)),
            Action::Enter(key) => format!("+{}", name(key)),
            Action::Take(key) => {
                format!(">{}", chart.transitions().find(|row| row.key() == key).unwrap().source())
            }
            _ => unreachable!(),
        });
    }

    fn log(&mut self, label: &str, value: Option<&Value>) {
        self.logs.push(format!("{label}{}", value.map(Value::to_string).unwrap_or_default()));
    }

    fn error(&mut self, error: &ExecutionError) {
        self.errors.push(error.message().to_owned());
    }
}

pub fn start(body: &str) -> Player {
    Player::start(&scxml(body))
}

pub struct Player {
    pub instance: Instance,
    pub trace: Trace,
}

impl Player {
    pub fn start(chart: &Chart) -> Self {
        let mut player = Self { instance: Instance::new(chart), trace: Trace::default() };
        player.instance.enter(&mut player.trace).unwrap();
        player
    }

    /// Sends the events, named with spaces between, and updates.
    pub fn step(&mut self, events: &str) -> Outcome {
        self.trace.actions.clear();
        for name in events.split_whitespace() {
            self.instance.send_named(name);
        }
        self.instance.update(&mut self.trace)
    }

    /// The active leaves after a step.
    pub fn after(&mut self, events: &str) -> String {
        self.step(events);
        leaves(&self.instance)
    }

    /// The actions of a step.
    pub fn actions(&mut self, events: &str) -> String {
        self.step(events);
        self.trace.actions.join(" ")
    }

    pub fn logs(&mut self) -> String {
        std::mem::take(&mut self.trace.logs).join(" ")
    }

    pub fn errors(&mut self) -> String {
        std::mem::take(&mut self.trace.errors).join("\n")
    }

    /// The active leaves after this many seconds.
    pub fn wait(&mut self, seconds: u64) -> String {
        self.instance.advance(Duration::from_secs(seconds));
        self.after("")
    }

    pub fn get(&self, name: &str) -> String {
        self.instance.get(self.instance.chart().property(name).unwrap()).to_string()
    }

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.instance.set(self.instance.chart().property(name).unwrap(), value);
    }
}
