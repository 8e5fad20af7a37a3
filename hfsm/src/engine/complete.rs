//! Carries reports of success and failure upwards: to a plan, else to the head.

use super::bits::Words;
use super::forecast::{Fate, Forecast};
use super::hooks::{Failed, Succeeded};
use super::layout::Dispatch;
use super::pending::Pending;
use super::requester::Requester;
use super::shape::{Child, FIRST, Shape};
use super::site::Site;
use super::slots::Slots;
use super::store::Store;
use super::visit::Visit;
use super::walk::{Walk, each_active, from_top};
use crate::plan::{Step, steps_of};
use crate::{Machine, Outcome, Report, Request};

impl<M: Dispatch<C>, C: ?Sized> Visit<'_, M, C> {
    /// Acts on this turn's reports. The outcome tells what reached the top.
    #[inline(always)]
    pub fn complete(&mut self) -> Outcome {
        if !M::COMPLETES || self.reports == [Words::ZERO; 2] {
            return Outcome::NONE;
        }
        let mut result = None;
        from_top(Completing { visit: self, result: &mut result });
        match result {
            Some(Report::Success) => Outcome::SUCCEEDED,
            Some(Report::Failure) => Outcome::FAILED,
            None => Outcome::NONE,
        }
    }
}

impl<M: Machine, C: ?Sized> Visit<'_, M, C> {
    /// Tells `child` the result of its region, if there is one, and gives what it reports itself.
    fn report_of<S: Site<M, C>>(&mut self, site: S, child: Child) -> Option<Report> {
        let mut below = None;
        site.descend(child, Completing { visit: self, result: &mut below });
        if let Some(report) = below {
            if M::TREE.at(site.shape().child_id::<M>(child)).is_headless() {
                return below;
            }
            match report {
                Report::Success => self.control(site, child, Succeeded),
                Report::Failure => self.control(site, child, Failed),
            };
        }
        match self.reports.map(|set| set.bit(site.shape().slot(child))) {
            [true, _] => Some(Report::Success),
            [_, true] => Some(Report::Failure),
            _ => None,
        }
    }

    /// Requests the first step of the region's plan that starts at `child`. Tells if there is one.
    fn take_step<S: Site<M, C>>(&mut self, site: S, child: Child) -> bool {
        let (head, origin) = (site.shape().id(), site.shape().child_id::<M>(child));
        let is_next = |&index: &usize| {
            self.store.0.steps.slots()[index].as_ref().is_some_and(|step| step.origin == origin)
        };
        let Some(index) = steps_of::<M>(head).find(is_next) else { return false };
        let Some(mut step) = self.store.0.steps.slots_mut()[index].take() else { return false };
        Requester::for_plan(self.active, self.store, self.pending, head)
            .request_id(step.kind, step.target);
        (step.taken, step.lent) = (true, step.payload.is_some());
        if let Some(slot) = self.store.payload_slot(step.target) {
            *slot = step.payload.take();
        }
        self.store.0.steps.slots_mut()[index] = Some(step);
        self.moved = true;
        true
    }
}

/// Works out the result of a region from the reports in it, innermost first.
struct Completing<'v, 'a, M: Machine, C: ?Sized> {
    visit: &'v mut Visit<'a, M, C>,
    result: &'v mut Option<Report>,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Completing<'_, '_, M, C> {
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let Self { visit, result } = self;
        each_active(site, visit.active, |child| {
            match visit.report_of(site, child) {
                Some(Report::Success) if !visit.take_step(site, child) => {
                    result.get_or_insert(Report::Success);
                    if !S::IS_COMPOSITE {
                        visit.store.0.finished.set_bit(site.shape().slot(child), true);
                    }
                }
                Some(Report::Failure) => {
                    *result = Some(Report::Failure);
                    visit.store.0.finished.set_bit(site.shape().slot(child), false);
                }
                _ => {}
            }
            false
        });
        if !S::IS_COMPOSITE && *result == Some(Report::Success) {
            let finished = &mut visit.store.0.finished;
            let slots = (FIRST..=site.shape().child_count()).map(|child| site.shape().slot(child));
            if slots.clone().all(|slot| finished.bit(slot)) {
                // A head that stays active waits for all its branches again.
                slots.for_each(|slot| finished.set_bit(slot, false));
            } else {
                *result = None;
            }
        }
        false
    }
}

impl<M: Machine> Store<M> {
    /// A branch keeps its success only if it goes on where it left off.
    pub(super) fn enter_branch(
        &mut self,
        region: Shape,
        child: Child,
        resumed: bool,
        pending: &Pending<M>,
    ) {
        let branch = region.child::<M>(child);
        if !resumed || (branch.is_composite() && !pending.resumes(branch)) {
            self.0.finished.set_bit(region.slot(child), false);
        }
    }

    /// Removes from the plans each step that was taken and is about to reach its target. One that a
    /// guard refused, or another move superseded, stays.
    #[inline(always)]
    pub(super) fn retire_steps(&mut self, active: &M::Bits, pending: &Pending<M>) {
        for (_, plan) in M::PLANS {
            for index in plan.clone().rev() {
                let Some(Step { taken: true, kind, target, .. }) = self.0.steps.slots()[index]
                else {
                    continue;
                };
                let fate = Forecast { active, store: self, pending }.of(target);
                if fate == Fate::Arrives || (fate == Fate::Stays && kind != Request::Reenter) {
                    let rest = &mut self.0.steps.slots_mut()[index..plan.end];
                    rest[0] = None;
                    rest.rotate_left(1);
                }
            }
        }
    }
}
