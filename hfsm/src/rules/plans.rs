//! When a plan's steps are taken and removed, and when a branch's success is forgotten.

use core::ops::Range;

use super::forecast::{Forecast, Journey};
use super::layout::{Layout, Tables};
use super::shape::FIRST;
use super::slots::{Payloads, Step, Steps};
use super::store::Store;
use super::words::Words;
use crate::{Record, Report, Request, StateId};

/// The part of the machine's steps that belongs to `head`; empty if it has no plan.
pub fn steps_of<M: Layout>(head: StateId) -> Range<usize> {
    M::PLANS.iter().find(|(id, _)| *id == head).map_or(0..0, |(_, steps)| steps.clone())
}

impl<M: Layout> Store<M> {
    pub(crate) const HAS_PLANS: bool = !M::PLANS.is_empty();

    /// Notes how the work of the state `id` ended, in place of what it said earlier in this turn.
    pub(crate) fn report(&mut self, id: StateId, report: Report) {
        self.succeeded.assign(id.index(), report == Report::Success);
        self.failed.assign(id.index(), report == Report::Failure);
        self.observe(|info| Record::Report { by: info(id), report });
    }

    pub(crate) fn report_of(&self, id: StateId) -> Option<Report> {
        if self.succeeded.contains(id.index()) {
            Some(Report::Success)
        } else {
            self.failed.contains(id.index()).then_some(Report::Failure)
        }
    }

    #[inline]
    pub(crate) fn has_reports(&self) -> bool {
        self.succeeded != Words::ZERO || self.failed != Words::ZERO
    }

    #[inline]
    pub(crate) fn clear_reports(&mut self) {
        (self.succeeded, self.failed) = (Words::ZERO, Words::ZERO);
    }

    /// Drops what has been requested and reported since the machine last settled.
    pub(crate) fn drop_requests(&mut self) {
        self.regions.drop_requests();
        self.clear_reports();
        self.caller = Words::ZERO;
        self.end_moves();
    }

    /// What follows too many refusals.
    #[cold]
    #[inline]
    pub(crate) fn give_up(&mut self) {
        self.regions.give_up();
        self.clear_payloads();
    }

    /// Requests the first step in the plan of `head` that starts at `origin`. Tells if there is one.
    pub(crate) fn take_step(&mut self, head: StateId, origin: StateId) -> bool {
        let is_next = |&index: &usize| {
            self.steps.slots()[index].as_ref().is_some_and(|step| step.origin == origin)
        };
        let Some(index) = steps_of::<M>(head).find(is_next) else { return false };
        let Some(mut step) = self.steps.slots_mut()[index].take() else { return false };
        self.request(step.kind, step.target, false, Some(head));
        (step.taken, step.lent) = (true, step.payload.is_some());
        if let Some(payload) = step.payload.take() {
            self.payloads.put(payload);
        }
        self.steps.slots_mut()[index] = Some(step);
        true
    }

    /// Removes from the plans each step that was taken and is about to reach its target. One that a
    /// guard refused, or another move superseded, stays.
    pub(crate) fn retire_steps(&mut self) {
        for (_, plan) in M::PLANS {
            for index in plan.clone().rev() {
                let Some(Step { taken: true, kind, target, .. }) = self.steps.slots()[index] else {
                    continue;
                };
                let forecast = self.regions.forecast(M::node(target));
                if forecast == Forecast::Enters
                    || (forecast == Forecast::Stays && kind != Request::Reenter)
                {
                    let rest = &mut self.steps.slots_mut()[index..plan.end];
                    rest[0] = None;
                    rest.rotate_left(1);
                }
            }
        }
    }

    /// Forgets all that belonged to requests which are now settled or abandoned.
    #[inline(always)]
    pub(crate) fn end_moves(&mut self) {
        if Self::HAS_PAYLOADS {
            self.clear_payloads();
        }
        if Self::HAS_PLANS {
            for step in self.steps.slots_mut().iter_mut().flatten() {
                (step.taken, step.lent) = (false, false);
            }
        }
    }

    /// Makes a branch active. It keeps its success only if it goes on where it left off.
    #[inline]
    pub fn enter_branch(&mut self, branch: usize, journey: &Journey<'_, M>) {
        self.regions.enter_only(branch);
        if M::COMPLETES {
            let id = M::sub_state(branch, FIRST);
            let mut composite = M::regions_of(M::node(id)).filter(|&inner| !M::is_branch(inner));
            if !journey.resumes(branch) || composite.any(|inner| !self.regions.resumes(inner)) {
                self.finished.remove(id.index());
            }
        }
    }
}
