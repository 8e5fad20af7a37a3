//! The calls that an owner makes.

use super::deferring::begin_offer;
use super::dispatch::Dispatch;
use super::settle::begin_switch;
use super::timers::{poll_timers, settle_timers};
use super::turn::{follow_up, get_ready, tell_again};
use super::unwind::OnPanic;
use crate::rules::{CallerSlot, FollowUps, Journey, Layout, Parts, TOP, Words};
use crate::timer_poll::Pass;
use crate::{Call, Outcome, Record};

/// The outcome of an owner's call, of which a component's context hears. As a macro it leaves nothing in
/// other machines, even in an unoptimised build.
macro_rules! returned {
    ($outcome:expr, $context:expr) => {{
        let outcome = $outcome;
        if M::IS_COMPONENT {
            M::tell_outcome($context, outcome);
        }
        outcome
    }};
}

#[inline]
pub fn enter<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    let outcome = observed(parts, Call::Enter, |parts| {
        if parts.store.regions.is_entered() { Outcome::NONE } else { get_ready(parts, context) }
    });
    returned!(outcome, context)
}

#[inline]
pub fn apply<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    returned!(observed(parts, Call::Apply, |parts| make_ready(parts, context)), context)
}

/// The body of `update`.
#[inline(always)]
pub fn update<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if const { is_plain::<M, C>() } {
        return returned!(M::take_update(parts, context), context);
    }
    let outcome = observed(parts, Call::Update, |parts| {
        parts.store.reports.refused.0 = Words::ZERO;
        let outcome =
            if M::POLLS { update_timed(parts, context) } else { M::take_update(parts, context) };
        outcome | follow_up(parts, context) | tell_again(parts, context)
    });
    returned!(outcome, context)
}

/// The body of `react`.
#[inline(always)]
pub fn react<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    event: &M::Event<'_>,
    context: &mut C,
) -> Outcome {
    if const { is_plain::<M, C>() } {
        return returned!(M::take_event(parts, event, context), context);
    }
    let outcome = observed(parts, Call::React, |parts| {
        let overdue = match (M::POLLS, M::Queue::DEFERS) {
            (true, _) => catch_up(parts, context),
            (false, true) => make_ready(parts, context) | follow_up(parts, context),
            (false, false) => Outcome::NONE,
        };
        begin_offer(&mut parts.store);
        parts.store.reports.refused.0 = Words::ZERO;
        let outcome = M::take_event(parts, event, context);
        let outcome = overdue | M::defer_event(parts, event, outcome) | follow_up(parts, context);
        outcome | tell_again(parts, context)
    });
    returned!(outcome, context)
}

/// Whether a call is one turn and nothing else.
const fn is_plain<M: Dispatch<C>, C: ?Sized>() -> bool {
    !M::OBSERVED && !M::Queue::EXISTS && !M::COMPLETES && !M::POLLS
}

#[inline]
fn make_ready<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if parts.store.regions.is_ready() { Outcome::NONE } else { get_ready(parts, context) }
}

/// The turn of an `update`, in which only the earliest timers fire. The others follow.
#[inline]
fn update_timed<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    let ready = make_ready(parts, context);
    let any_overdue = poll_timers(parts, Pass::BeforeUpdate, 0, context).any_overdue;
    let outcome = ready | M::take_update(parts, context);
    if any_overdue { outcome | settle_timers(parts, Pass::AfterUpdate, context) } else { outcome }
}

/// Makes the moves whose time has come, which an `update` before the event would have made.
#[inline]
fn catch_up<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    let ready = make_ready(parts, context);
    let found = poll_timers(parts, Pass::BeforeEvent, 0, context);
    let fired =
        if found.fired { settle_timers(parts, Pass::BeforeEvent, context) } else { Outcome::NONE };
    let outcome = ready | fired | follow_up(parts, context);
    if !found.released {
        return outcome;
    }
    parts.store.reports.refused.0 = Words::ZERO;
    outcome | tell_again(parts, context)
}

#[inline]
pub fn leave<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) {
    observed(parts, Call::Leave, |parts| {
        parts.store.drop_requests();
        parts.store.drop_results();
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
    parts.store.caller = CallerSlot::NOBODY;
    parts.store.observe(|_| Record::End { outcome });
    outcome
}
