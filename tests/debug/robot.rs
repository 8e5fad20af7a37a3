//! The machine under test, and a reader for the data in a page.

use hfsm::debug::{Coverage, Diagram, Recorder, Trace};
use hfsm::prelude::*;
use serde_json::Value;

#[hfsm::machine(observer = (Option<Recorder>, (Trace, Coverage)))]
pub type Robot =
    CompositeRoot<Off, Orthogonal<On, Composite<_, Stand, Walk>, Lamp>, Locked, Broken>;

macro_rules! states {
    ($($name:ident)*) => {$(
        #[derive(Default)]
        pub struct $name;
        impl State<Robot> for $name {}
    )*};
}
states!(Off On Stand Walk Lamp);

#[derive(Default)]
pub struct Locked;

impl State<Robot> for Locked {
    fn substitute(&mut self, guard: &mut Guard<Robot>, (): &mut ()) {
        guard.cancel();
    }
}

#[derive(Default)]
pub struct Broken;

impl State<Robot> for Broken {
    fn enter(&mut self, _: &mut Scope<Robot>, (): &mut ()) {
        panic!("broken");
    }
}

impl Robot {
    pub fn entered(recorder: Option<Recorder>) -> Self {
        let mut robot = Self::default();
        robot.observer_mut().0 = recorder;
        robot.enter(&mut ());
        robot
    }

    pub fn go<S>(&mut self)
    where
        Self: Has<S>,
    {
        self.change_to::<S>();
        self.apply(&mut ());
    }

    pub fn recorder(&self) -> &Recorder {
        self.observer().0.as_ref().unwrap()
    }

    pub fn diagram(&self) -> Diagram<'_> {
        Diagram::new(Self::TREE).with_recording(self.recorder())
    }
}

pub struct Page(pub Value);

fn index(value: &Value) -> usize {
    value.as_u64().unwrap().try_into().unwrap()
}

impl Page {
    pub fn of(diagram: &Diagram) -> Self {
        let html = diagram.to_html();
        let data = html.split_once(r#"id="data">"#).unwrap().1;
        Self(serde_json::from_str(data.split_once('<').unwrap().0).unwrap())
    }

    fn steps(&self) -> impl Iterator<Item = &Value> {
        let runs = self.0["runs"].as_array().unwrap().iter();
        runs.flat_map(|run| std::iter::repeat_n(&self.0["steps"][index(&run[0])], index(&run[1])))
    }

    pub fn last_step(&self) -> Vec<&str> {
        let lines = self.steps().last().unwrap()["lines"].as_array().unwrap();
        lines.iter().map(|line| self.0["lines"][index(line)]["text"].as_str().unwrap()).collect()
    }

    /// The lines of these kinds in all steps, each with its value and its place.
    pub fn lines(&self, kinds: &[&str]) -> Vec<String> {
        let lines = self.steps().flat_map(|step| step["lines"].as_array().unwrap());
        let lines = lines.map(|line| &self.0["lines"][index(line)]);
        let parts = |line: &Value| {
            ["text", "value", "place"].map(|part| line[part].as_str().map(str::to_owned))
        };
        lines
            .filter(|line| kinds.contains(&line["kind"].as_str().unwrap()))
            .map(|line| parts(line).into_iter().flatten().collect::<Vec<_>>().join(" | "))
            .collect()
    }

    /// The labels of the arrows that each step has taken.
    pub fn taken(&self) -> Vec<Vec<&str>> {
        let label = |arrow| self.0["arrows"][index(arrow)]["label"].as_str().unwrap();
        self.steps()
            .map(|step| step["taken"].as_array().unwrap().iter().map(label).collect())
            .collect()
    }

    /// Whether each id is active, after each step.
    pub fn activity(&self) -> Vec<Vec<bool>> {
        let mut active = vec![false; self.0["states"].as_array().unwrap().len()];
        let mut flip = |ids: &Value| {
            ids.as_array().unwrap().iter().for_each(|id| active[index(id)] ^= true);
            active.clone()
        };
        flip(&self.0["activeAtStart"]);
        self.steps().map(|step| flip(&step["flipped"])).collect()
    }
}
