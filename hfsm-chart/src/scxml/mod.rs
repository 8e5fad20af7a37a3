//! SCXML's step, after the algorithm in the W3C Recommendation's appendix D.

mod execute;
mod microstep;
mod select;
mod send;
mod session;

use std::mem;

use hfsm::__private::records;
use hfsm::Outcome;
pub(crate) use select::Selected;
pub(crate) use session::{Event, Name, Origin, PROCESSOR, Session};

use crate::bits::Bits;
use crate::run::Run;
use crate::scratch::Scratch;
use crate::tables::{ROOT, Tables};
use crate::{Host, limits};

struct Interpreter<'r, 'a, H: ?Sized> {
    run: &'r mut Run<'a, H>,
    tables: &'a Tables,
    scratch: &'r mut Scratch,
    /// Since the last event of the host or timer.
    microsteps: usize,
    /// In this call.
    work: usize,
}

/// Starts the chart if need be, and takes all the events that are due.
#[inline(never)]
pub(crate) fn update<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    let is_idle = run.memory.session.as_ref().is_some_and(|session| {
        let is_due = session.queue.front().is_some_and(|next| next.0 <= session.clock);
        !(is_due || session.has_new_data || session.has_overflowed)
    });
    if is_idle && run.memory.is_entered() {
        if let Some(session) = &mut run.memory.session {
            session.now = session.clock;
        }
        return;
    }
    interpret(run, |interpreter| {
        if !interpreter.run.memory.is_entered() {
            interpreter.start();
        }
        interpreter.take_due_events();
    });
}

/// Enters those of `wanted` that are not active, and whatever else they need.
pub(crate) fn complete<H: Host + ?Sized>(run: &mut Run<'_, H>, wanted: &[u64]) {
    let has_overflowed = run.memory.session.as_mut().map(|old| mem::take(&mut old.has_overflowed));
    interpret(run, |interpreter| {
        interpreter.scratch.entering[..wanted.len()].copy_from_slice(wanted);
        interpreter.enter_from_root();
        if interpreter.run.outcome.changed() || !interpreter.scratch.internal_queue.is_empty() {
            let is_settled = interpreter.settle();
            interpreter.run.outcome |= Outcome::LOOPED.when(!is_settled);
        }
    });
    // An event that the host lost earlier is still for the next update to report.
    if let (Some(session), Some(has_overflowed)) = (&mut run.memory.session, has_overflowed) {
        session.has_overflowed = has_overflowed;
    }
}

pub(crate) fn leave<H: Host + ?Sized>(run: &mut Run<'_, H>) {
    interpret(run, |interpreter| {
        let all = interpreter.tables.all();
        // A finished chart has run its exit handlers already.
        if interpreter.session().result.take().is_none() {
            interpreter.run.record_switch(Some(ROOT), None);
            interpreter.exit_all();
        } else {
            interpreter.tell_of_leaving();
        }
        interpreter.run.memory.bits.remove_all(all);
        let session = interpreter.session();
        session.queue.clear();
        session.event = None;
    });
}

fn interpret<'a, H: Host + ?Sized>(
    run: &mut Run<'a, H>,
    work: impl FnOnce(&mut Interpreter<'_, 'a, H>),
) {
    let tables = run.tables;
    Scratch::lend(tables, |scratch| {
        let mut interpreter = Interpreter { run, tables, scratch, microsteps: 0, work: 0 };
        work(&mut interpreter);
        interpreter.scratch.internal_queue.clear();
        let has_overflowed = mem::take(&mut interpreter.session().has_overflowed);
        interpreter.run.outcome |= Outcome::OVERFLOWED.when(has_overflowed);
    });
}

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    fn session(&mut self) -> &mut Session {
        self.run.memory.session.as_mut().expect("an SCXML instance has a session")
    }

    fn is_running(&mut self) -> bool {
        self.session().result.is_none()
    }

    fn start(&mut self) {
        let session = self.session();
        session.now = session.clock;
        session.has_new_data = true;
        self.run.record_switch(None, Some(ROOT));
        self.scratch.entering[..self.tables.layout.state_words].fill(0);
        self.enter_from_root();
    }

    /// Enters the states in `entering` that are not active, and whatever else they need.
    fn enter_from_root(&mut self) {
        for state in self.tables.all() {
            if !self.tables.binds_late || self.run.memory.bits.has(state) {
                self.bind_data(state);
            }
        }
        self.scratch.marks[..self.tables.layout.state_words].fill(0);
        self.scratch.entering.add(ROOT);
        self.enter_states();
    }

    fn take_due_events(&mut self) {
        let mut from_before = self.session().queue.len();
        let mut is_settled = !self.session().has_new_data || self.settle();
        while is_settled && self.work < limits::WORK {
            let session = self.session();
            if session.queue.front().is_none_or(|next| next.0 > session.clock) {
                session.now = session.clock;
                return;
            }
            let Some((due, event)) = session.queue.pop_front() else { return };
            let is_follow_up = due <= session.now && from_before == 0;
            session.now = session.now.max(due);
            from_before = from_before.saturating_sub(1);
            if !is_follow_up {
                self.microsteps = 0;
            }
            self.handle(event);
            is_settled = self.settle();
        }
        self.run.outcome |= Outcome::LOOPED;
        if !is_settled {
            self.session().queue.retain(|(_, event)| event.origin != Origin::Sent);
        }
    }

    /// Takes eventless transitions and internal events until there are none. False if it gave up.
    fn settle(&mut self) -> bool {
        let mut is_settled = true;
        while self.is_running() {
            if self.microsteps > limits::MICROSTEPS {
                is_settled = false;
                break;
            }
            if self.select(None) {
                self.count_microstep();
                self.microstep();
            } else if let Some(event) = self.scratch.internal_queue.pop_front() {
                self.handle(event);
            } else {
                break;
            }
        }
        self.session().has_new_data = false;
        is_settled
    }

    fn count_microstep(&mut self) {
        self.microsteps += 1;
        self.work += 1;
    }

    fn handle(&mut self, event: Event) {
        self.count_microstep();
        if let Some(observer) = self.run.host.observer() {
            observer.observe(&records::event(event.name(self.tables)));
        }
        let key = event.key();
        self.session().set_event(event);
        if self.select(Some(select::Matcher(key))) {
            self.run.outcome |= Outcome::HANDLED;
            self.microstep();
        }
    }

    fn raise(&mut self, event: Event) {
        if self.scratch.internal_queue.len() < limits::QUEUE {
            self.scratch.internal_queue.push_back(event);
        } else {
            self.session().has_overflowed = true;
        }
    }
}
