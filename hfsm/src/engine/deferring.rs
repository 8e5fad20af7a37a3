//! Decides whether an event is put aside, and which branches are not to get it again.

use crate::Outcome;
use crate::rules::{FollowUps, Layout, Parts, Store, Words};

type LanesOf<M> = <<M as Layout>::Queue as FollowUps>::Lanes;

/// Notes that a callback has stopped the event: by deferring it, or else by handling it.
#[inline]
pub fn note_stop<M: Layout>(store: &mut Store<M>) {
    if let Some(offer) = store.queue.offer() {
        let is_deferring = core::mem::take(&mut offer.is_deferring);
        offer.is_deferred |= is_deferring;
        offer.is_taken |= !is_deferring;
    }
}

/// Readies the machine for an event of the owner's.
#[inline]
pub fn begin_offer<M: Layout>(store: &mut Store<M>) {
    if let Some(offer) = store.queue.offer() {
        (offer.is_deferring, offer.is_taken, offer.is_deferred) = (false, false, false);
        offer.had = Words::ZERO;
    }
}

/// What the visit makes of an event that some state has stopped.
#[inline]
pub fn stopped<M: Layout>(store: &mut Store<M>) -> Outcome {
    match store.queue.offer() {
        Some(offer) if !offer.is_taken => Outcome::DEFERRED,
        _ => Outcome::HANDLED,
    }
}

/// Puts the event aside if the `outcome` of its turn says so. `place` is where it has waited before.
#[inline]
pub fn put_aside<M: Layout>(
    parts: &mut Parts<M>,
    event: impl FnOnce() -> <M::Queue as FollowUps>::Event,
    place: Option<usize>,
    outcome: Outcome,
) -> Outcome {
    if !M::Queue::DEFERS || !outcome.deferred() {
        return outcome;
    }
    let fits = parts.store.queue.put_aside(event(), place, outcome.changed());
    let is_new = fits && place.is_none();
    outcome.without(Outcome::DEFERRED)
        | Outcome::DEFERRED.when(is_new)
        | Outcome::OVERFLOWED.when(!fits)
}

/// One event's way through the branches of an orthogonal.
pub struct Lanes<M: Layout> {
    /// Those that have not deferred it.
    others: LanesOf<M>,
    any_deferred: bool,
    /// What the offer said when this orthogonal was reached.
    was_deferred: bool,
}

impl<M: Layout> Lanes<M> {
    /// Before the first branch.
    #[inline]
    pub fn begin(parts: &mut Parts<M>) -> Self {
        let was_deferred =
            parts.store.queue.offer().is_some_and(|offer| core::mem::take(&mut offer.is_deferred));
        Self { others: Words::ZERO, any_deferred: false, was_deferred }
    }

    /// Offers the event to `branch` with `walk`, unless that has had it. Tells whether it was stopped there.
    #[inline]
    pub fn offer(
        &mut self,
        parts: &mut Parts<M>,
        branch: usize,
        walk: impl FnOnce(&mut Parts<M>) -> bool,
    ) -> bool {
        if parts.store.queue.offer().is_some_and(|offer| offer.had.contains(branch)) {
            return false;
        }
        let stopped = walk(parts);
        let deferred =
            parts.store.queue.offer().is_some_and(|offer| core::mem::take(&mut offer.is_deferred));
        self.others.assign(branch, !deferred);
        self.any_deferred |= deferred;
        stopped
    }

    /// After the last. An event that passes them all is offered to all again, should a head defer it.
    #[inline]
    pub fn end(self, parts: &mut Parts<M>) {
        let Some(offer) = parts.store.queue.offer() else { return };
        offer.is_deferred = self.was_deferred || self.any_deferred;
        for at in (0..LanesOf::<M>::LENGTH).filter(|_| self.any_deferred) {
            offer.had.set_word(at, offer.had.word(at) | self.others.word(at));
        }
    }
}
