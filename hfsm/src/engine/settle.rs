//! Settling: guards are asked, and then regions switch.

use super::asking::Asking;
use super::dispatch::Dispatch;
use super::timers::poll_timers;
use super::unwind::OnPanic;
use crate::rules::{FollowUps, Journey, Layout, Parts, Release, Store};
use crate::timer_poll::Pass;
use crate::{Outcome, Record};

/// How a settling ended.
#[derive(Clone, Copy)]
pub struct Settled {
    /// Its part of the call's outcome.
    pub outcome: Outcome,
    /// Guards refused, and so nothing moved.
    pub(super) held: bool,
}

/// What the guards have said before a settling begins: `()`, or an [`Asking`].
pub trait Asked<M: Layout>: Copy {
    /// Whether that can be anything.
    const ANY: bool = false;

    /// Puts it in `asking`.
    fn resume(self, _asking: &mut Asking<M>) {}
}

impl<M: Layout> Asked<M> for () {}

impl<M: Layout> Asked<M> for &Asking<M> {
    const ANY: bool = true;

    #[inline]
    fn resume(self, asking: &mut Asking<M>) {
        *asking = Asking { agreed: self.agreed, refusals: self.refusals, outcome: self.outcome };
    }
}

/// Makes the pending moves that the guards allow.
///
/// `ask` goes through the guards until one does anything, and tells whether one did. That may change
/// any move, so it then starts from the top. `switch` tells whether any state entered.
///
/// `cause` is passed on to `switch`. In a machine whose rows have actions it is the event, if there is one.
/// `asked` has the answers of a row that has begun to move in place.
#[inline(always)]
pub fn settle<M: Dispatch<C>, C: ?Sized, X, A: Asked<M>>(
    parts: &mut Parts<M>,
    cause: X,
    asked: A,
    context: &mut C,
    ask: fn(&mut Parts<M>, &mut Asking<M>, &mut C) -> bool,
    switch: fn(&mut Parts<M>, &mut Journey<'_, M>, X, &mut C) -> bool,
) -> Settled {
    let mut asking = Asking { agreed: None, refusals: 0, outcome: Outcome::NONE };
    if A::ANY {
        asked.resume(&mut asking);
    }
    let guarded = OnPanic::<M, false>(parts);
    // A pass of its own, before the loop, lets the optimiser see a flat machine's redirect through.
    if !M::IS_FLAT || pass(guarded.0, &mut asking, context, ask) {
        while pass(guarded.0, &mut asking, context, ask) {}
    }
    if Store::<M>::HAS_PAYLOADS {
        guarded.0.store.release_payloads(Release::Superseded);
    }
    if M::COMPLETES {
        guarded.0.store.judge_reports(asking.refusals > 0);
    }
    if M::POLLS {
        poll_timers(guarded.0, Pass::Verdict, asking.refusals, context);
    }
    guarded.disarm();

    let before = parts.store.regions;
    let mut journey = Journey::new(&before);
    let guarded = OnPanic::<M, true>(parts);
    let changed = switch(guarded.0, &mut journey, cause, context);
    guarded.disarm();
    parts.store.regions.finish();
    parts.store.end_moves();
    if M::Queue::DEFERS && changed {
        parts.store.queue.offer_again();
    }
    Settled {
        outcome: asking.outcome | Outcome::CHANGED.when(changed),
        held: asking.refusals > 0 && !changed,
    }
}

/// Asks until a guard does anything, and tells whether asking has to start over.
#[inline(always)]
fn pass<M: Layout, C: ?Sized>(
    parts: &mut Parts<M>,
    asking: &mut Asking<M>,
    context: &mut C,
    ask: fn(&mut Parts<M>, &mut Asking<M>, &mut C) -> bool,
) -> bool {
    if !ask(parts, asking, context) {
        return false;
    }
    if asking.refusals > M::MAX_SUBSTITUTIONS {
        asking.outcome |= Outcome::LOOPED;
        parts.store.give_up();
        return false;
    }
    true
}

/// Notes that `region` is the next to switch, and tells the observer.
#[inline(always)]
pub fn begin_switch<M: Layout>(store: &mut Store<M>, journey: &mut Journey<'_, M>, region: usize) {
    journey.region = region;
    if M::OBSERVED {
        store.observe(|info| Record::Switch {
            from: journey.source().map(info),
            to: journey.destination().map(info),
        });
    }
}
