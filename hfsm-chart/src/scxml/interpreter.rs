//! Starts, updates and leaves a session.

use std::mem;

use hfsm::Outcome;

use super::scratch::Scratch;
use crate::bits::Bits;
use crate::chart::Chart;
use crate::event::Event;
use crate::host::Host;
use crate::limits;
use crate::memory::Session;
use crate::run::Run;
use crate::script::{Script, Start};
use crate::tables::{ROOT, Tables};

pub(super) struct Interpreter<'r, 'a, H: ?Sized> {
    pub run: &'r mut Run<'a, H>,
    pub tables: &'a Tables,
    pub scratch: &'r mut Scratch,
    /// Present in an invoked chart.
    pub parent: Option<&'r mut Parent>,
    /// Since the last event of the host or timer.
    pub microsteps: usize,
    /// In this call.
    pub work: usize,
}

/// What an invoked chart has of those around it, for one call.
pub(super) struct Parent {
    pub session_id: u64,
    pub outermost: Chart,
    /// The invoke ids that lead to the chart, each with a `/` after it.
    pub path: String,
    pub depth: usize,
    /// The invocations that are running, but for those of the chart itself.
    pub other_invocations: usize,
    pub work: usize,
    /// What the chart has sent to its parent.
    pub outbox: Vec<Event>,
}

/// Starts the chart if need be, and takes all the events that are due.
#[inline(never)]
#[expect(clippy::redundant_closure_for_method_calls, reason = "a method fixes the lifetime")]
pub(crate) fn update<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    if run.memory.is_entered()
        && let Some(session) = run.memory.session_mut()
        && session.next_due().is_none_or(|due| due > session.clock)
    {
        session.now = session.clock;
        return;
    }
    interpret(run, None, |interpreter| interpreter.update());
}

#[expect(clippy::redundant_closure_for_method_calls, reason = "a method fixes the lifetime")]
pub(crate) fn leave<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    interpret(run, None, |interpreter| interpreter.leave());
}

pub(super) fn interpret<'a, H: Host + ?Sized>(
    run: &mut Run<'a, H>,
    parent: Option<&mut Parent>,
    job: impl FnOnce(&mut Interpreter<'_, 'a, H>),
) {
    let (tables, work) = (run.tables, parent.as_ref().map_or(0, |parent| parent.work));
    Scratch::lend(tables, |scratch| {
        let mut interpreter = Interpreter { run, tables, scratch, parent, microsteps: 0, work };
        job(&mut interpreter);
        interpreter.scratch.internal_queue.clear();
        if let Some(parent) = interpreter.parent {
            parent.work = interpreter.work;
        }
    });
}

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    #[inline]
    pub fn session(&mut self) -> &mut Session {
        self.run.memory.session_mut().expect("an SCXML instance has a session")
    }

    pub fn update(&mut self) {
        self.arrive();
        if !self.run.memory.is_entered() {
            self.start();
        }
        self.take_due_events();
        self.tell_the_rest();
    }

    pub fn leave(&mut self) {
        self.arrive();
        // A finished chart has run its exit handlers already.
        if self.session().result.take().is_none() {
            self.run.record_switch(Some(ROOT), None);
            self.exit_all();
        } else {
            self.tell_of_leaving();
        }
        self.run.memory.bits.remove_all(self.tables.all());
        let session = self.session();
        session.queue.clear();
        (session.event, session.now) = (None, session.clock);
        self.evaluator().publish_event();
        self.tell_the_rest();
    }

    /// Tells the host what has happened where it could not be told at once.
    pub fn tell_the_rest(&mut self) {
        if mem::take(&mut self.session().has_overflowed) {
            let (events, size) = (limits::QUEUE, limits::QUEUE_SIZE);
            let reason = format!(
                "an event was dropped: a queue is past its limit of {events} events, or {size} elements and bytes"
            );
            self.run.report_limit(Outcome::OVERFLOWED, reason);
        }
        if let Some(script) = &mut self.session().script {
            for (name, reason) in mem::take(&mut script.faults) {
                self.run.report(&self.tables.error_at(ROOT, format!("`{name}` {reason}")));
            }
            self.flush_console();
        }
    }

    fn start(&mut self) {
        self.session().has_new_data = true;
        self.run.record_switch(None, Some(ROOT));
        self.start_script();
        self.bind_early_data();
        self.scratch.entering[..self.tables.layout.state_words].fill(0);
        self.enter_from_root();
    }

    /// Hands the data over to the engine, if the chart needs one and it has not started.
    pub fn start_script(&mut self) {
        let tables = self.tables;
        let Some(program) = tables.program.as_ref().filter(|_| self.run.memory.script().is_none())
        else {
            return;
        };
        let memory = &mut *self.run.memory;
        let set =
            tables.properties.iter().filter(|row| memory.bits.has(tables.property_bit(row.0)));
        let preset = |(key, name): (usize, &str)| (name.into(), mem::take(&mut memory.values[key]));
        let presets = set.map(preset).collect();
        for key in program.first_values.iter().filter_map(|row| tables.properties.find(&row.0)) {
            memory.bits.add(tables.property_bit(key));
        }
        let session = self.session();
        let start =
            Start { session_id: session.id, time: session.now, seed: session.seed, presets };
        let (script, errors) = Script::start(program, start);
        self.work += script.take_work();
        self.session().script = Some(Box::new(script));
        self.flush_console();
        for (place, reason) in errors {
            _ = self.check::<()>(place, Err(reason));
        }
    }

    /// Binds the data that has no value yet and ought to have.
    pub fn bind_early_data(&mut self) {
        for state in self.tables.all() {
            if !self.tables.binds_late || self.run.memory.bits.has(state) {
                self.bind_data(state);
            }
        }
    }

    /// Enters the states in `entering` that are not active, and whatever else they need.
    pub fn enter_from_root(&mut self) {
        self.scratch.marks[..self.tables.layout.state_words].fill(0);
        self.scratch.entering.add(ROOT);
        self.enter_states();
    }
}
