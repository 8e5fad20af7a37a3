//! The engine of one running chart, which holds its data.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::engine::Engine;
use super::program::Program;
use super::world::{Job, SharedWorld};
use crate::content::Code;
use crate::errors::Place;
use crate::event::{address, processors};
use crate::expr::{Evaluated, Expr, count, index_of, text_of};
use crate::value::{Object, Value};

/// All that the start of a [`Program`] depends on, so that it can be repeated exactly.
#[derive(Clone)]
pub(crate) struct Start {
    pub session_id: u64,
    pub time: Duration,
    pub seed: u64,
    /// The data that was set beforehand.
    pub presets: Vec<(Arc<str>, Value)>,
}

#[derive(Clone)]
pub(crate) struct SavedScript {
    pub start: Start,
    pub random: u64,
    /// JSON, which `copy.js` writes and reads.
    pub heap: Arc<str>,
}

/// Each has the name of a variable, and what is wrong with it.
pub(crate) type Faults = Vec<(Arc<str>, String)>;

pub(crate) struct Script {
    engine: Evaluated<Engine>,
    world: SharedWorld,
    program: Arc<Program>,
    start: Start,
    event: Value,
    /// What failed where nobody could be told. The next call tells.
    pub faults: Faults,
}

impl Script {
    /// Binds the first data and runs the top-level scripts. Gives those that failed.
    pub fn start(program: &Arc<Program>, start: Start) -> (Self, Vec<(Place, String)>) {
        let world = SharedWorld::default();
        {
            let mut world = world.lock();
            (world.states, world.now, world.random) =
                (program.states.clone(), start.time, start.seed);
            world.closures = program.closures.clone();
        }
        let (engine, event) = (Engine::new(&world), Value::Undefined);
        let mut script =
            Self { engine, world, program: program.clone(), start, event, faults: vec![] };

        let list = |texts: &[Arc<str>]| texts.iter().cloned().collect::<Value>();
        let sources: Value = program.scripts.iter().map(|script| script.item.clone()).collect();
        let id = script.start.session_id;
        let system = Value::object([
            ("_name", Value::from(program.name.clone())),
            ("_sessionid", id.to_string().into()),
            ("_ioprocessors", processors(address(id))),
        ]);
        script.attend("_sessionid", "declare", &[list(&program.data), system, sources.clone()]);
        let presets = script.start.presets.clone();
        for (name, value) in &presets {
            script.set(name, value.clone());
        }
        let mut errors = Vec::new();
        for (name, code) in &program.first_values {
            if !presets.iter().any(|preset| preset.0 == *name) {
                errors.extend(script.bind(name, &code.item).err().map(|why| (code.place, why)));
            }
        }
        for source in &program.scripts {
            let result = script.call(Job::Chart, "runTopLevel", &[source.item.clone().into()]);
            errors.extend(result.err().map(|why| (source.place, why)));
        }
        if let Ok(Err(reason)) = script.engine.as_mut().map(|it| it.keep("mark", &[sources])) {
            script.faults.push(("script".into(), format!("cannot be set: {reason}")));
        }
        (script, errors)
    }

    /// Starts `program` as the saved one was started, and then makes the changes that had followed.
    /// Gives what failed in the start.
    pub fn resume(
        program: &Arc<Program>,
        saved: SavedScript,
        is_edited: bool,
    ) -> Evaluated<(Self, Vec<(Place, String)>)> {
        let (mut script, errors) = Self::start(program, saved.start);
        script.take_console();
        script.take_work();
        let lost = script.call(Job::Library, "load", &[saved.heap.into(), is_edited.into()])?;
        script.faults.extend(faults(&lost));
        script.world.lock().random = saved.random;
        Ok((script, errors))
    }

    /// Gives too the globals that have changed since the start, and those that could not be copied.
    /// The `assigned` ones count as changed whatever their values.
    pub fn save(&self, assigned: Value) -> (SavedScript, Vec<Arc<str>>, Faults) {
        let mut problems = self.faults.clone();
        let result = self.call(Job::Library, "save", &[assigned]).unwrap_or_else(|reason| {
            problems.push(("script".into(), format!("cannot be copied: {reason}")));
            Value::Undefined
        });
        let field = |name| result.field(name).cloned().unwrap_or_default();
        problems.extend(faults(&field("problems")));
        let changed = field("changed").as_array().unwrap_or_default().iter().map(text_of).collect();
        let heap = field("heap").as_str().unwrap_or("null").into();
        let saved =
            SavedScript { start: self.start.clone(), random: self.world.lock().random, heap };
        (saved, changed, problems)
    }

    fn call(&self, job: Job, function: &str, arguments: &[Value]) -> Evaluated {
        self.engine.as_ref().map_err(Clone::clone)?.call(job, function, arguments)
    }

    /// Makes a call whose failure is for the next step to tell.
    fn attend(&mut self, name: &str, function: &str, arguments: &[Value]) {
        if let Err(reason) = self.call(Job::Library, function, arguments) {
            self.faults.push((name.into(), format!("cannot be set: {reason}")));
        }
    }

    /// Calls `function` with `target`, and then the text of `code` or else its constant.
    fn apply(&self, function: &str, target: Value, code: &Code) -> Evaluated {
        let [text, value] = match (&code.text, &code.expr) {
            (Some(text), _) => [text.clone().into(), Value::Undefined],
            (None, Expr::Invalid(reason)) => return Err(reason.to_string()),
            (None, Expr::Constant(value)) => [Value::Undefined, value.clone()],
            (None, _) => unreachable!("every other expression has its text"),
        };
        self.call(Job::Chart, function, &[target, text, value])
    }

    /// Brings `In` and `Date` up to date.
    pub fn look_at(&self, active: &[u64], now: Duration) {
        let mut world = self.world.lock();
        active.clone_into(&mut world.active);
        world.now = now;
    }

    pub fn take_work(&self) -> usize {
        mem::take(&mut self.world.lock().work)
    }

    pub fn take_console(&self) -> Vec<String> {
        let mut world = self.world.lock();
        world.console_bytes = 0;
        mem::take(&mut world.console)
    }

    pub fn set_event(&mut self, event: Value) {
        self.event = event.clone();
        self.attend("_event", "setEvent", &[event]);
    }

    /// What no value stands for comes as a description, unless it `must_be_whole`.
    pub fn value(&self, code: &Code, must_be_whole: bool) -> Evaluated {
        self.apply("value", must_be_whole.into(), code)
    }

    pub fn holds(&self, code: &Code) -> Evaluated<bool> {
        self.apply("holds", Value::Undefined, code).map(|value| value.is_truthy())
    }

    pub fn assign(&self, location: &Code, value: &Code) -> Evaluated<()> {
        match &location.text {
            Some(text) => self.apply("assign", text.clone().into(), value).map(drop),
            None => self.value(location, true).map(drop),
        }
    }

    pub fn bind(&self, name: &Arc<str>, value: &Code) -> Evaluated<()> {
        self.apply("bind", name.clone().into(), value).map(drop)
    }

    pub fn run(&self, source: &Arc<str>) -> Evaluated<()> {
        self.call(Job::Chart, "run", &[source.clone().into()]).map(drop)
    }

    /// Gives the number of rounds. [`end_loop`](Self::end_loop) must follow.
    pub fn begin_loop(&self, array: &Code) -> Evaluated<usize> {
        self.apply("beginLoop", Value::Undefined, array)
            .map(|rounds| index_of(&rounds).unwrap_or(0))
    }

    pub fn begin_round(&self, round: usize, item: Value, index: Value) -> Evaluated<()> {
        self.call(Job::Chart, "beginRound", &[count(round), item, index]).map(drop)
    }

    pub fn end_loop(&mut self) {
        self.attend("foreach", "endLoop", &[]);
    }

    pub fn get(&self, name: &Arc<str>, must_be_whole: bool) -> Evaluated {
        self.call(Job::Library, "get", &[name.clone().into(), must_be_whole.into()])
    }

    pub fn set(&mut self, name: &Arc<str>, value: Value) {
        self.attend(name, "set", &[name.clone().into(), value]);
    }
}

/// Reads an object of names and reasons.
fn faults(reasons: &Value) -> impl Iterator<Item = (Arc<str>, String)> {
    let fields = reasons.as_object().into_iter().flat_map(Object::iter);
    fields.map(|(name, reason)| (name.into(), reason.to_string()))
}

impl Clone for Script {
    fn clone(&self) -> Self {
        let (saved, _, mut problems) = self.save(Value::Array(Arc::default()));
        let (mut copy, _) = Self::resume(&self.program, saved, false).unwrap_or_else(|reason| {
            problems.push(("script".into(), format!("cannot be copied: {reason}")));
            Self::start(&self.program, self.start.clone())
        });
        copy.faults.splice(..0, problems);
        copy.set_event(self.event.clone());
        copy
    }
}
