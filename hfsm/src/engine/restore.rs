//! Takes a machine to a saved configuration, with no guards.

use super::configuration::Configuration;
use super::hooks::Hook;
use super::layout::Dispatch;
use super::manner::Manner;
use super::parts::Parts;
use super::pending::Pending;
use super::shape::{Child, NONE, TopRegion};
use super::site::Site;
use super::slots::FollowUps;
use super::step::owner_call;
use super::switch::{leave_all, switch};
use crate::mixin::MixinsOf;
use crate::snapshot::{TimerReader, TimerSource};
use crate::{Call, Callback, Machine, Mixin, Outcome, Restore, State};

/// What every restore does around its `body`, which tells whether any state got `enter`.
pub fn restoring<M: Machine>(parts: &mut Parts<M>, body: impl FnOnce(&mut Parts<M>) -> bool) {
    owner_call(parts, Call::Restore, |parts| {
        parts.pending = Pending::NONE;
        parts.store.end_moves();
        let changed = body(parts);
        parts.store.0.queue.reset();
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
    TopRegion::unflag_request::<M>(&mut parts.active);
    let (manner, mut entered) = (Restoring { how, swap }, false);
    if target.sub_state(TopRegion::shape::<M>()) != NONE {
        let mut pending = Pending::NONE;
        for region in Configuration::<M>::composites() {
            pending.choose(region, target.sub_state(region), false);
        }
        entered = switch(parts, (parts.active, pending), manner, context);
    } else if parts.is_entered() {
        leave_all(parts, manner, context);
    }
    target.install(parts);
    entered && how == Restore::WithCallbacks
}

struct Restoring<'a, M: Machine> {
    how: Restore,
    swap: &'a mut dyn FnMut(&mut M::States),
}

impl<M: Machine, C: ?Sized> Manner<M, C> for Restoring<'_, M> {
    /// A restore is rare, so small code matters more than speed.
    const READS_TABLES: bool = true;

    fn is_silent(&self) -> bool {
        self.how == Restore::Silent
    }

    fn silently<S: Site<M, C>>(
        site: S,
        states: &mut M::States,
        child: Child,
        callback: Callback,
        context: &mut C,
    ) {
        let source =
            if callback == Callback::Enter { TimerSource::Start } else { TimerSource::Stop };
        site.call(states, child, &mut TimerReader(source), context);
    }

    fn around_entering(&mut self, states: &mut M::States) {
        (self.swap)(states);
    }
}

impl<'a, M: Machine + 'a> Hook<'a, M> for TimerReader<'_> {
    fn lend(&mut self, _: M::Heads<'a>) {}

    fn run<S, X, C>(&mut self, state: &mut S, _: X, context: &mut C)
    where
        S: State<M, C>,
        X: MixinsOf<S, M, C>,
        C: ?Sized,
    {
        if X::ANY {
            X::of(state).restore_timers(self, context);
        }
    }
}
