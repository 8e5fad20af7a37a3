//! The move of a row whose two ends the macro knows, made in place with no search for what switches.
//!
//! Generated code calls the guards, `leave` and `enter` of the states on the way by name. They see the
//! request in the regions as they would any other, and a guard that acts hands over to the usual settling.
//! `tests/machine/properties/rows.rs` holds the two to the same trace.

use core::hint::black_box;
use core::marker::PhantomData;

use super::asking::Asking;
use super::dispatch::Dispatch;
use super::settle::Settled;
use super::turn::{follow_up, unready_for_event};
use super::unwind::OnPanic;
use crate::guard::Answer;
use crate::rules::{Child, Journey, Layout, Parts, Regions, Store, Tables, Words};
use crate::{Guard, Machine, Outcome};

/// Like `react_turn`, with a `visit` that may have made the move, and then gives more than `handled`.
#[inline(always)]
pub fn react_directly<'e, M: Dispatch<C>, C: ?Sized, X: Copy>(
    parts: &mut Parts<M>,
    event: &M::Event<'e>,
    cause: X,
    context: &mut C,
    visit: fn(&mut Parts<M>, &M::Event<'e>, &mut C) -> Outcome,
    settle: fn(&mut Parts<M>, X, &mut C) -> Settled,
) -> Outcome {
    let mut applied = Outcome::NONE;
    if !M::POLLS && !parts.store.regions.is_ready() {
        if !M::IS_FLAT {
            return unready_for_event(parts, event, context);
        }
        // Reading the flags anew here spares the usual step a register for them.
        black_box(&mut parts.store.regions);
        // No action waits between calls. Saying so takes them out of this copy of the settling.
        parts.store.actions = Words::ZERO;
        applied = settle(parts, cause, context).outcome | follow_up(parts, context);
    }
    let guarded = OnPanic::<M, false>(parts);
    let outcome = visit(guarded.0, event, context);
    guarded.disarm();
    let is_settled = outcome.changed() || outcome.cancelled();
    if is_settled || outcome == Outcome::NONE && parts.store.regions.is_ready() {
        return applied | outcome;
    }
    applied | outcome | settle(parts, cause, context).outcome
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

/// Stands in for an [`Asking`] while guards are called by name. It only keeps the one that has acted.
pub struct InPlace<M> {
    answer: Answer,
    leaves: bool,
    region: usize,
    child: Child,
    machine: PhantomData<M>,
}

#[allow(clippy::unused_self, reason = "generated code calls these as it does those of `Asking`")]
impl<M: Machine> InPlace<M> {
    /// No guard has acted.
    pub const NEW: Self =
        Self { answer: Answer::NOTHING, leaves: false, region: 0, child: 0, machine: PhantomData };

    /// See [`Asking::is_due`].
    #[inline(always)]
    #[must_use]
    pub fn is_due(&self, _: usize, _: Child) -> bool {
        true
    }

    /// See [`Asking::hear`].
    #[inline(always)]
    pub fn hear<const LEAVES: bool>(
        &mut self,
        guard: &mut Guard<'_, M>,
        _: usize,
        region: usize,
        child: Child,
    ) -> bool {
        (self.answer, self.leaves, self.region, self.child) = (guard.answer, LEAVES, region, child);
        guard.answer.has_acted()
    }

    /// Whether the guard has cancelled and done no more. With one switch pending, nothing then moves.
    #[inline(always)]
    #[must_use]
    pub fn only_cancels(&self) -> bool {
        !self.answer.has(Answer::MOVED | Answer::SCHEDULED)
    }

    /// What an `Asking` would hold by now, in the switch of the region `top`.
    #[cold]
    pub fn hand_over(self, store: &mut Store<M>, top: usize) -> Asking<M> {
        let Self { answer, leaves, region, child, .. } = self;
        let before = |region| (0..region).map(M::child_count).sum::<usize>() + 1;
        let mut asking = Asking::NEW;
        for inner in (top..M::end_of(top)).filter(|&inner| !leaves || inner > region) {
            if let active @ 1.. = store.regions.active(inner) {
                asking.agree(M::NODES.len() + before(inner) + active);
            }
        }
        if leaves {
            asking.take::<true>(store, M::NODES.len() + before(region), region, child, answer);
            return asking;
        }
        for head in M::path(&M::REGIONS[region].head).take_while(|head| head.region() >= top) {
            asking.agree(before(head.region()) + head.child());
        }
        asking.take::<false>(store, before(region), region, child, answer);
        asking
    }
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

/// Ends the switch.
#[inline(always)]
#[must_use]
pub fn end_in_place<M: Layout>(guarded: OnPanic<'_, M, true>) -> Outcome {
    guarded.disarm();
    // A flat machine's moves lie in one function. This keeps the optimiser from folding them into one
    // tail, for which each would first load its operands.
    if M::IS_FLAT {
        black_box(());
    }
    Outcome::HANDLED | Outcome::CHANGED
}
