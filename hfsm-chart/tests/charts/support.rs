use hfsm::{Kind, StateInfo};
use hfsm_chart::{Action, Chart, ChartControl, ExecutionError, Host, Instance, Outcome, Value};

pub fn chart(xml: &str) -> Chart {
    Chart::parse("test.xml", xml).unwrap()
}

pub fn scxml(body: &str) -> Chart {
    chart(&format!("<scxml xmlns='http://www.w3.org/2005/07/scxml' name='Test'>{body}</scxml>"))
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

    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.instance.set(self.instance.chart().property(name).unwrap(), value);
    }
}
