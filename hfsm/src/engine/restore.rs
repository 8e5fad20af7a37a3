//! Takes a machine to a saved configuration, with no guards.

use super::calls::observed;
use super::dispatch::Dispatch;
use super::settle::begin_switch;
use super::unwind::OnPanic;
use crate::rules::{
    Configuration, FollowUps, Journey, Layout, NONE, Parts, Pending, TOP, Tables, Words,
};
use crate::snapshot::{TimerReader, TimerSource};
use crate::{Call, Outcome, Restore};

/// What every restore does around its `body`, which tells whether any state got `enter`.
pub fn restoring<M: Layout>(parts: &mut Parts<M>, body: impl FnOnce(&mut Parts<M>) -> bool) {
    observed(parts, Call::Restore, |parts| {
        parts.store.drop_requests();
        parts.store.drop_results();
        let changed = body(parts);
        Outcome::CHANGED.when(changed)
    });
}

/// Switches each region that differs from `target`, and tells whether any state got `enter`. A silent
/// switch only stops and starts timers.
///
/// `swap` exchanges the states' old data with the restored data. The old is in place afterwards.
pub fn go_to<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    target: &Configuration<M>,
    how: Restore,
    swap: &mut dyn FnMut(&mut M::States),
    context: &mut C,
) -> bool {
    let (regions, target) = (&mut parts.store.regions, *target.regions());
    if target.is_entered() {
        for region in M::composites() {
            let child = target.active(region);
            regions.set_pending(region, Pending::Child { child, resumes: false });
        }
    }
    let before = *regions;
    let mut journey = Journey::new(&before);
    journey.restoring.insert(0);
    let guarded = OnPanic::<M, true>(parts);
    let is_silent = how == Restore::Silent;
    let mut walk = Walk { parts: guarded.0, journey, is_silent, swap, context };
    let entered = target.is_entered() && walk.switch_within(TOP);
    if !target.is_entered() && walk.journey.before.is_entered() {
        walk.begin(TOP);
        walk.leave(TOP);
    }
    guarded.disarm();
    parts.store.regions = target;
    parts.store.queue.reset();
    parts.store.queue.offer_again();
    entered && !is_silent
}

/// Finds the regions that switch as the generated `switch` does, and exchanges the data on the way.
struct Walk<'a, M: Layout, C: ?Sized> {
    parts: &'a mut Parts<M>,
    journey: Journey<'a, M>,
    is_silent: bool,
    swap: &'a mut dyn FnMut(&mut M::States),
    context: &'a mut C,
}

impl<M: Dispatch<C>, C: ?Sized> Walk<'_, M, C> {
    /// Switches `region`, or else those below it that have to. Tells whether any did.
    fn switch_within(&mut self, region: usize) -> bool {
        let active = self.journey.before.active(region);
        if !self.journey.before.switches(region) {
            let inner = M::regions_of(M::node(M::sub_state(region, active)));
            return inner.fold(false, |any, inner| any | self.switch_within(inner));
        }
        self.begin(region);
        if active != NONE {
            self.leave(region);
        }
        (self.swap)(&mut self.parts.states);
        self.enter(region);
        (self.swap)(&mut self.parts.states);
        true
    }

    fn begin(&mut self, region: usize) {
        if self.is_silent {
            self.journey.region = region;
        } else {
            begin_switch(&mut self.parts.store, &mut self.journey, region);
        }
    }

    fn leave(&mut self, region: usize) {
        if !self.is_silent {
            return M::leave_region(self.parts, region, &self.journey, self.context);
        }
        let child = self.journey.before.active(region);
        M::regions_of(M::node(M::sub_state(region, child))).for_each(|inner| self.leave(inner));
        self.parts.store.leave_plan(M::sub_state(region, child));
        M::run_hook(self.parts, region, child, TimerReader(TimerSource::Stop), self.context);
        M::close_state(self.parts, M::sub_state(region, child));
    }

    fn enter(&mut self, region: usize) {
        if !self.is_silent {
            return M::enter_region(self.parts, region, &self.journey, self.context);
        }
        if M::is_branch(region) {
            self.parts.store.enter_branch(region, &self.journey);
        }
        let child = self.journey.before.next(region);
        M::open_state(self.parts, M::sub_state(region, child), self.context);
        // No `enter` plans anew, so the head keeps what it has.
        self.parts.store.take_up_plan(M::sub_state(region, child), true);
        M::run_hook(self.parts, region, child, TimerReader(TimerSource::Start), self.context);
        M::regions_of(M::node(M::sub_state(region, child))).for_each(|inner| self.enter(inner));
    }
}
