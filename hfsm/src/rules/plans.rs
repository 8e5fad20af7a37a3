//! When a plan's steps are taken and removed.

use core::ops::Range;

use super::forecast::{Forecast, Journey};
use super::layout::{Layout, Tables};
use super::slots::{Payloads, Step, Steps};
use super::store::Store;
use super::verdict::Move;
use super::words::Words;
use crate::StateId;

/// The part of the machine's steps that belongs to `head`; empty if it has no plan.
pub fn steps_of<M: Layout>(head: StateId) -> Range<usize> {
    M::PLANS.iter().find(|(id, _)| *id == head).map_or(0..0, |(_, steps)| steps.clone())
}

impl<M: Layout> Store<M> {
    pub(crate) const HAS_PLANS: bool = !M::PLANS.is_empty();

    /// Requests the first step in the plan of `head` that starts at `origin`. Tells if there is one.
    pub(crate) fn take_step(&mut self, head: StateId, origin: StateId) -> bool {
        let is_next = |&index: &usize| {
            self.steps.slots()[index].as_ref().is_some_and(|step| step.origin == origin)
        };
        let Some(index) = steps_of::<M>(head).find(is_next) else { return false };
        let Some(mut step) = self.steps.slots_mut()[index].take() else { return false };
        if let Some(payload) = step.payload.take() {
            self.request_entry(step.kind, step.target, false, Some(head));
            self.payloads.put(payload);
            step.lent = true;
        } else {
            self.request(step.kind, step.target, false, Some(head));
        }
        step.taken = Some(self.regions.move_to(step.target).enters);
        self.steps.slots_mut()[index] = Some(step);
        self.regions.note_unusual();
        true
    }

    /// Removes each step that was taken and is about to reach its target. For one whose move is not
    /// made, the success of its origin is kept.
    pub(super) fn judge_steps(&mut self, refused: bool) {
        for (_, plan) in M::PLANS {
            for index in plan.clone().rev() {
                let Some(Step { taken: Some(enters), origin, target, .. }) =
                    self.steps.slots()[index]
                else {
                    continue;
                };
                if !self.regions.grants(Move { target, enters }, refused) {
                    self.reports.kept_origins.insert(origin.index());
                    self.reports.refused.0.insert(origin.index());
                } else if self.regions.forecast(M::node(target)) != Forecast::Absent {
                    self.remove_step(index..plan.end);
                }
            }
        }
    }

    /// Notes that `head` leaves, with the steps that its plan now has.
    pub fn leave_plan(&mut self, head: StateId) {
        for step in self.steps.slots_mut()[steps_of::<M>(head)].iter_mut().flatten() {
            step.left_over = true;
        }
    }

    /// Notes that `head` enters on this `journey`.
    #[inline]
    pub fn enter_plan(&mut self, head: StateId, journey: &Journey<'_, M>) {
        self.take_up_plan(head, journey.resumes(M::node(head).region()));
    }

    /// Makes the steps that `head` left behind its own again if it `resumes`, and else removes them.
    pub(crate) fn take_up_plan(&mut self, head: StateId, resumes: bool) {
        let plan = steps_of::<M>(head);
        for index in plan.clone().rev() {
            let Some(step) = &mut self.steps.slots_mut()[index] else { continue };
            if core::mem::take(&mut step.left_over) && !resumes {
                self.remove_step(index..plan.end);
            }
        }
    }

    /// Removes the first of `slots`, and closes the gap.
    fn remove_step(&mut self, slots: Range<usize>) {
        let slots = &mut self.steps.slots_mut()[slots];
        slots[0] = None;
        slots.rotate_left(1);
    }
}
