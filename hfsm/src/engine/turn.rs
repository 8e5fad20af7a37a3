//! One turn of the active states: they are visited, and their requests are settled.

use super::complete::{climb, complete};
use super::deferring::{put_aside, stopped};
use super::dispatch::Dispatch;
use super::late::ask_late;
use super::settle::Settled;
use super::unwind::OnPanic;
use crate::rules::{FollowUps, Layout, Parts};
use crate::{Outcome, Record};

/// Gives `update` and `transition` to the active states with `visit`, which tells if any of them
/// requested a move, reported or consumed. Then settles.
#[inline(always)]
pub fn update_turn<M: Dispatch<C>, C: ?Sized, X: Copy>(
    parts: &mut Parts<M>,
    no_cause: X,
    context: &mut C,
    visit: fn(&mut Parts<M>, &mut C) -> bool,
    settle: fn(&mut Parts<M>, X, &mut C) -> Settled,
) -> Outcome {
    /// Starting again, instead of going on, spares the usual step the saving of registers.
    #[cold]
    #[inline(never)]
    fn unready<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
        get_ready(parts, context) | M::take_update(parts, context)
    }

    let mut applied = Outcome::NONE;
    // A machine with timers has been made ready for them.
    if !M::POLLS && !parts.store.regions.is_ready() {
        // In place, the settling of a flat machine folds into the owner's request.
        if !M::IS_FLAT {
            return unready(parts, context);
        }
        applied = settle(parts, no_cause, context).outcome | follow_up(parts, context);
    }
    let guarded = OnPanic::<M, false>(parts);
    let any_stopped = visit(guarded.0, context);
    let reported = if M::COMPLETES { applied | complete(guarded.0, context) } else { applied };
    guarded.disarm();
    if !any_stopped && parts.store.regions.is_ready() {
        return reported;
    }
    let silenced = parts.store.regions.flags;
    let Settled { outcome, held } = settle(parts, no_cause, context);
    if held { reported | outcome | late_turn(parts, silenced, context) } else { reported | outcome }
}

/// Gives an event to the active states with `visit`, which tells if it was handled, and settles.
#[inline(always)]
pub fn react_turn<'e, M: Dispatch<C>, C: ?Sized, X: Copy>(
    parts: &mut Parts<M>,
    event: &M::Event<'e>,
    cause: X,
    context: &mut C,
    visit: fn(&mut Parts<M>, &M::Event<'e>, &mut C) -> bool,
    settle: fn(&mut Parts<M>, X, &mut C) -> Settled,
) -> Outcome {
    let mut outcome = Outcome::NONE;
    if const { !M::POLLS && !M::Queue::DEFERS } && !parts.store.regions.is_ready() {
        if !M::IS_FLAT {
            return unready_for_event(parts, event, context);
        }
        outcome = settle(parts, cause, context).outcome | follow_up(parts, context);
    }
    let guarded = OnPanic::<M, false>(parts);
    let handled = visit(guarded.0, event, context);
    if M::COMPLETES {
        outcome |= complete(guarded.0, context);
    }
    guarded.disarm();
    // Of all that an event can leave pending, only a `schedule` does not count as handling it.
    if !handled && parts.store.regions.is_ready() {
        return outcome;
    }
    if M::Queue::DEFERS && handled {
        return outcome | stopped(&mut parts.store) | settle(parts, cause, context).outcome;
    }
    outcome | Outcome::HANDLED.when(handled) | settle(parts, cause, context).outcome
}

/// Starts an event's turn again, once the machine is ready.
#[cold]
#[inline(never)]
pub(super) fn unready_for_event<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    event: &M::Event<'_>,
    context: &mut C,
) -> Outcome {
    get_ready(parts, context) | M::take_event(parts, event, context)
}

/// The turn of the states that were silenced for a move that did not happen.
#[cold]
fn late_turn<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    silenced: M::Flags,
    context: &mut C,
) -> Outcome {
    let guarded = OnPanic::<M, false>(parts);
    ask_late(guarded.0, &silenced, context);
    let reported = if M::COMPLETES { complete(guarded.0, context) } else { Outcome::NONE };
    guarded.disarm();
    reported | M::settle_requests(parts, context)
}

/// Tells the kept results again, unless they have just been refused. It is a turn of its own, so that a
/// move which is refused each time cannot replace one that a state asks for.
#[inline]
pub fn tell_again<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if !parts.store.reports.any_untried() {
        return Outcome::NONE;
    }
    let guarded = OnPanic::<M, false>(parts);
    let reported = climb(guarded.0, true, context);
    guarded.disarm();
    reported | get_ready(parts, context)
}

/// Enters the machine if need be, and settles the owner's requests.
#[inline]
pub fn get_ready<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    M::settle_requests(parts, context) | follow_up(parts, context)
}

/// Handles the raised events, and those that they raise in turn.
#[inline]
pub fn follow_up<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    #[inline(never)]
    fn drain<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
        let mut outcome = Outcome::NONE;
        let mut count = 0;
        while count < M::MAX_FOLLOW_UPS {
            let Some(handled) = M::take_follow_up(parts, context) else { break };
            outcome |= handled;
            // Only so many events can be deferred again with nothing else happening.
            count += u32::from(!M::Queue::DEFERS || handled != Outcome::NONE);
        }
        let queue = &mut parts.store.queue;
        outcome | Outcome::LOOPED.when(!queue.is_empty()) | Outcome::OVERFLOWED.when(queue.reset())
    }
    if parts.store.queue.is_empty() { Outcome::NONE } else { drain(parts, context) }
}

/// Gives the next event in the queue its turn with `take`. Only generated code knows that its type is the
/// machine's event.
#[inline]
pub fn next_follow_up<M: Layout>(
    parts: &mut Parts<M>,
    take: impl FnOnce(&mut Parts<M>, &<M::Queue as FollowUps>::Event) -> Outcome,
) -> Option<Outcome> {
    let (event, place) = parts.store.queue.pop()?;
    parts.store.observe(|_| Record::FollowUp);
    let outcome = take(parts, &event);
    let unheard = Outcome::UNHEARD.when(!outcome.handled() && !outcome.deferred());
    Some(put_aside(parts, || event, place, outcome) | unheard)
}
