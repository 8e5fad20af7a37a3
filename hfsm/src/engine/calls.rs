//! The calls that an owner makes.

use super::dispatch::Dispatch;
use super::settle::begin_switch;
use super::turn::{follow_up, get_ready};
use super::unwind::OnPanic;
use crate::rules::{FollowUps, Journey, Layout, Parts, TOP, Words};
use crate::{Call, Outcome, Record};

#[inline]
pub fn enter<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    observed(parts, Call::Enter, |parts| {
        if parts.store.regions.is_entered() { Outcome::NONE } else { get_ready(parts, context) }
    })
}

#[inline]
pub fn apply<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    observed(parts, Call::Apply, |parts| {
        if parts.store.regions.is_ready() { Outcome::NONE } else { get_ready(parts, context) }
    })
}

/// The body of `update`.
#[inline(always)]
pub fn update<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if !M::OBSERVED && !M::Queue::EXISTS {
        return M::take_update(parts, context);
    }
    observed(parts, Call::Update, |parts| {
        M::take_update(parts, context) | follow_up(parts, context)
    })
}

/// The body of `react`.
#[inline(always)]
pub fn react<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    event: &M::Event<'_>,
    context: &mut C,
) -> Outcome {
    if !M::OBSERVED && !M::Queue::EXISTS {
        return M::take_event(parts, event, context);
    }
    observed(parts, Call::React, |parts| {
        M::take_event(parts, event, context) | follow_up(parts, context)
    })
}

#[inline]
pub fn leave<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) {
    observed(parts, Call::Leave, |parts| {
        parts.store.drop_requests();
        if parts.store.regions.is_entered() {
            leave_all(parts, context);
        }
        parts.store.queue.reset();
        Outcome::NONE
    });
}

/// Leaves every state of an entered machine.
fn leave_all<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) {
    let before = parts.store.regions;
    let mut journey = Journey::new(&before);
    let guarded = OnPanic::<M, true>(parts);
    begin_switch(&mut guarded.0.store, &mut journey, TOP);
    M::leave_region(guarded.0, TOP, &journey, context);
    guarded.disarm();
}

/// Tells the observer where an owner's call begins and ends.
#[inline]
pub(super) fn observed<M: Layout>(
    parts: &mut Parts<M>,
    call: Call,
    body: impl FnOnce(&mut Parts<M>) -> Outcome,
) -> Outcome {
    parts.store.observe(|_| Record::Begin { call });
    let outcome = body(parts);
    parts.store.caller = Words::ZERO;
    parts.store.observe(|_| Record::End { outcome });
    outcome
}
