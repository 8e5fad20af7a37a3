//! The move of a row whose two ends the macro knows, made in place with no search for what switches.
//!
//! Generated code calls the guards, `leave` and `enter` of the states on the way by name. They see the
//! request in the regions as they would any other, and a guard that acts hands over to the usual settling.
//! `tests/rows/properties.rs` holds the two to the same trace.

use super::asking::Asking;
use super::dispatch::Dispatch;
use super::settle::Settled;
use super::turn::get_ready;
use super::unwind::OnPanic;
use crate::Outcome;
use crate::rules::{Journey, Layout, Parts, Regions};

/// Like `react_turn`, with a `visit` that may have made the move, and then gives more than `handled`.
#[inline(always)]
pub fn react_directly<'e, M: Dispatch<C>, C: ?Sized, X>(
    parts: &mut Parts<M>,
    event: &M::Event<'e>,
    cause: X,
    context: &mut C,
    visit: fn(&mut Parts<M>, &M::Event<'e>, &mut C) -> Outcome,
    settle: fn(&mut Parts<M>, X, &mut C) -> Settled,
) -> Outcome {
    #[cold]
    #[inline(never)]
    fn unready<M: Dispatch<C>, C: ?Sized>(
        parts: &mut Parts<M>,
        event: &M::Event<'_>,
        context: &mut C,
    ) -> Outcome {
        get_ready(parts, context) | M::take_event(parts, event, context)
    }

    if !M::POLLS && !parts.store.regions.is_ready() {
        return unready(parts, event, context);
    }
    let guarded = OnPanic::<M, false>(parts);
    let outcome = visit(guarded.0, event, context);
    guarded.disarm();
    if outcome != Outcome::HANDLED && (outcome != Outcome::NONE || parts.store.regions.is_ready()) {
        return outcome;
    }
    outcome | settle(parts, cause, context).outcome
}

/// Whether a row can move in place: nothing else is pending, and no timer has to hear of it.
#[inline(always)]
pub fn is_clear<M: Dispatch<C>, C: ?Sized>(parts: &Parts<M>, _: &C) -> bool {
    !M::POLLS && parts.store.regions.is_ready()
}

/// The count of a settling in which no guard has been asked.
#[inline(always)]
#[must_use]
pub const fn no_answers<M: Layout>() -> Asking<M> {
    Asking::NEW
}

/// The journey of the switch of `region`.
#[inline(always)]
pub fn journey_of<M: Layout>(before: &Regions<M>, region: usize) -> Journey<'_, M> {
    let mut journey = Journey::new(before);
    journey.region = region;
    journey
}

/// Guards the switch against a panic.
#[inline(always)]
pub fn switching<M: Layout>(parts: &mut Parts<M>) -> OnPanic<'_, M, true> {
    OnPanic(parts)
}
