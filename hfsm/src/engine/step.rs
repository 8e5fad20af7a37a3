//! The calls that an owner makes.
//!
//! With `Layout::COPIES_STEPS`, a machine gets a copy of `update` and `react` for each configuration that
//! the macro picks, settling included, which folds to direct calls. Every other case shares one copy.

use super::bits::Words;
use super::layout::{Dispatch, Specialised};
use super::manner::Ordinary;
use super::parts::Parts;
use super::pending::Pending;
use super::settle::settle_for_owner;
use super::shape::TopRegion;
use super::slots::FollowUps;
use super::switch::leave_all;
use super::turn::{React, Turn, Update, general_turn, known_turn};
use super::unwind::dropping_requests_on_panic;
use crate::{Call, Machine, Outcome, Record};

#[inline]
pub fn enter<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    owner_call(parts, Call::Enter, |parts| {
        if parts.is_entered() { Outcome::NONE } else { apply_requests(parts, context) }
    })
}

#[inline]
pub fn apply<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    owner_call(parts, Call::Apply, |parts| apply_requests(parts, context))
}

#[inline]
pub fn leave<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) {
    owner_call(parts, Call::Leave, |parts| {
        parts.pending = Pending::NONE;
        parts.store.end_moves();
        TopRegion::unflag_request::<M>(&mut parts.active);
        if parts.is_entered() {
            leave_all(parts, Ordinary, context);
        }
        parts.store.0.queue.reset();
        Outcome::NONE
    });
}

#[inline(always)]
pub fn update<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    step(parts, context, Update)
}

#[inline(always)]
pub fn react<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    event: &M::Event<'_>,
    context: &mut C,
) -> Outcome {
    step(parts, context, React::<M>(event))
}

/// Takes the next raised event. Generated code passes it to [`react_once`], since only there is its
/// type known to be the machine's event.
#[inline(always)]
pub fn next_follow_up<M: Machine>(parts: &mut Parts<M>) -> Option<<M::Queue as FollowUps>::Event> {
    parts.store.0.queue.pop()
}

/// Handles one raised event.
#[inline]
pub fn react_once<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    event: &M::Event<'_>,
    context: &mut C,
) -> Outcome {
    parts.store.observe(|_| Record::FollowUp);
    general_turn(parts, React::<M>(event), &mut None, context)
}

/// Wraps an owner's call: the observer hears where it begins and ends, and a panic is tidied up.
#[inline(always)]
pub(super) fn owner_call<M: Machine>(
    parts: &mut Parts<M>,
    call: Call,
    body: impl FnOnce(&mut Parts<M>) -> Outcome,
) -> Outcome {
    parts.store.observe(|_| Record::Begin { call });
    let outcome = dropping_requests_on_panic(parts, body);
    parts.store.observe(|_| Record::End { outcome });
    outcome
}

#[inline(always)]
fn apply_requests<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if TopRegion::is_ready::<M>(&parts.active) { Outcome::NONE } else { get_ready(parts, context) }
}

/// What `apply` does unless the machine is ready to step.
#[inline(always)]
fn get_ready<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    settle_for_owner(parts, context) | follow_up(parts, context)
}

/// Handles the raised events, and those that they raise in turn.
#[inline(always)]
pub(super) fn follow_up<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    context: &mut C,
) -> Outcome {
    #[inline(never)]
    fn drain<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
        let handled = (0..M::MAX_FOLLOW_UPS).map_while(|_| M::react_to_follow_up(parts, context));
        let outcome = handled.fold(Outcome::NONE, |all, one| all | one);
        let queue = &mut parts.store.0.queue;
        outcome | Outcome::LOOPED.when(!queue.is_empty()) | Outcome::OVERFLOWED.when(queue.reset())
    }
    if parts.store.0.queue.is_empty() { Outcome::NONE } else { drain(parts, context) }
}

#[inline(always)]
fn step<M: Dispatch<C>, C: ?Sized, T: Turn<M, C>>(
    parts: &mut Parts<M>,
    context: &mut C,
    turn: T,
) -> Outcome {
    owner_call(
        parts,
        T::CALL,
        #[inline(always)]
        |parts| {
            let outcome = if M::COPIES_STEPS {
                M::specialise(parts.active.word(0), Step { parts, context, turn })
            } else {
                apply_requests(parts, context) | general_turn(parts, turn, &mut None, context)
            };
            outcome | follow_up(parts, context)
        },
    )
}

struct Step<'a, M: Machine, C: ?Sized, T> {
    parts: &'a mut Parts<M>,
    context: &'a mut C,
    turn: T,
}

impl<M: Dispatch<C>, C: ?Sized, T: Turn<M, C>> Specialised for Step<'_, M, C, T> {
    type Output = Outcome;

    #[inline(always)]
    fn known(self, mask: u64, value: u64) -> Outcome {
        known_turn(self.parts, (mask, value), self.turn, self.context)
    }

    #[inline(always)]
    fn otherwise(self) -> Outcome {
        #[cold]
        #[inline(never)]
        fn cold<M: Dispatch<C>, C: ?Sized, T: Turn<M, C>>(
            parts: &mut Parts<M>,
            context: &mut C,
            turn: T,
        ) -> Outcome {
            get_ready(parts, context) | general_turn(parts, turn, &mut None, context)
        }
        cold(self.parts, self.context, self.turn)
    }
}
