//! Takes events, each with all that follows from it.

use std::time::Duration;

use hfsm::Record;
use hfsm::{Detail, Outcome};

use super::interpreter::Interpreter;
use super::select::Matcher;
use crate::event::{Event, Origin};
use crate::host::Host;
use crate::limits;
use crate::value::{Quoted, Value};

/// The most objects of past events to keep.
const SPARE_OBJECTS: usize = 64;

impl<H: Host + ?Sized> Interpreter<'_, '_, H> {
    /// Those of invoked charts come in between, by their times.
    pub(super) fn take_due_events(&mut self) {
        let mut from_before = self.session().queue.len();
        let mut is_settled = !self.session().has_new_data || self.settle();
        while is_settled && self.work < limits::WORK {
            let session = self.session();
            let own = session.queue.next_due().filter(|&due| due <= session.clock);
            if let Some((due, child)) = session.next_child()
                && due <= own.unwrap_or(session.clock)
            {
                self.pass_time_to(due);
                self.work += 1;
                self.update_child(child);
                continue;
            }
            let Some((due, event)) = own.and_then(|due| Some((due, session.queue.pop()?))) else {
                session.now = session.clock;
                return;
            };
            self.pass_time_to(due);
            if from_before > 0 {
                (from_before, self.microsteps) = (from_before - 1, 0);
            }
            if event.origin != Origin::Delayed {
                self.handle(event, true);
            } else if let Some(event) = self.deliver_delayed(event) {
                self.handle(event, true);
            }
            is_settled = self.settle();
        }
        self.give_up(is_settled);
    }

    #[inline]
    fn pass_time_to(&mut self, due: Duration) {
        if due > self.session().now {
            (self.session().now, self.microsteps) = (due, 0);
        }
    }

    #[cold]
    pub(super) fn give_up(&mut self, is_settled: bool) {
        let reason = if self.work < limits::WORK {
            format!(
                "the chart is past its limit of {} microsteps for one event",
                limits::MICROSTEPS
            )
        } else {
            format!("the call is past its limit of {} units of work", limits::WORK)
        };
        self.run.report_limit(Outcome::LOOPED, reason);
        if !is_settled {
            // What other sessions have sent is no follow-up of this one's.
            self.session()
                .queue
                .retain(|event| event.origin != Origin::Sent || event.route.is_some());
        }
    }

    /// Takes eventless transitions and internal events until there are none, and then starts the
    /// invocations. False if it gave up.
    pub(super) fn settle(&mut self) -> bool {
        let mut is_settled = true;
        while self.session().result.is_none() {
            if self.microsteps > limits::MICROSTEPS || self.work > limits::WORK {
                is_settled = false;
                break;
            }
            if self.select(None) {
                self.count_microstep();
                self.microstep();
            } else if let Some(event) = self.scratch.internal_queue.pop() {
                self.handle(event, false);
            } else if self.tables.invokes.is_empty() || !self.start_invocations() {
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

    fn handle(&mut self, event: Event, is_external: bool) {
        self.count_microstep();
        if let Some(observer) = self.run.host.observer() {
            observer.observe(&Record::event(self.tables.name_of(&event.name)));
            if observer.wants_details() && !matches!(event.data, Value::Undefined) {
                observer.explain(&Detail::EventData(format_args!("{}", Quoted(&event.data))));
            }
        }
        let key = event.key();
        let session = self.session();
        if let Some(Event { data: Value::Object(object), .. }) = session.event.replace(event)
            && session.spare_objects.len() < SPARE_OBJECTS
        {
            session.spare_objects.extend(object.recycle());
        }
        let has_invocations = !session.invocations.is_empty();
        self.evaluator().publish_event();
        if is_external && has_invocations {
            self.finalize_and_forward();
        }
        if self.select(Some(Matcher(key))) {
            self.run.outcome |= Outcome::HANDLED;
            self.microstep();
        }
    }

    #[inline]
    pub(super) fn raise(&mut self, event: Event) {
        if !self.scratch.internal_queue.push(Duration::ZERO, event) {
            self.session().has_overflowed = true;
        }
    }
}
