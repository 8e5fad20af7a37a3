//! The first half of settling: guards are asked, and nothing moves.

use super::asked::{Answer, Question, consult};
use super::bits::Words;
use super::choose::Chooser;
use super::due::Due;
use super::hints::late;
use super::hooks::{LeaveGuard, Substitute};
use super::layout::Dispatch;
use super::parts::Parts;
use super::pending::Pending;
use super::place::Place;
use super::shape::{Child, NONE, TopRegion};
use super::site::Site;
use super::store::Store;
use super::walk::{Walk, any_branch, as_constant, from_top};
use crate::{Callback, Machine, Outcome, Record};

/// What the guards made of the requests.
pub struct Verdict<M: Machine> {
    pub pending: Pending<M>,
    pub outcome: Outcome,
    pub refused: bool,
}

/// Not forced inline: without guards it first shrinks to nothing, and is then copied for free.
#[inline]
pub fn ask<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    active: M::Bits,
    pending: Pending<M>,
    context: &mut C,
) -> Verdict<M> {
    let mut asking = Asking {
        active: &active,
        store: &mut parts.store,
        states: &mut parts.states,
        context,
        pending,
        agreed: [M::Set::ZERO; 2],
        refusals: 0,
        targets: M::Bits::ZERO,
        outcome: Outcome::NONE,
    };
    // The first pass has a copy of its own, which folds better, unless size matters more.
    let answered = M::SHRINKS || asking.pass();
    if answered {
        asking.pass_until_quiet();
    } else if !M::CHOOSES {
        // With the working copy unused, a pass that meets no guard is dead code.
        return Verdict { pending, outcome: Outcome::NONE, refused: false };
    }
    let Asking { pending, targets, outcome, refusals, .. } = asking;
    let pending = if M::SHRINKS { pending.with_choices(targets) } else { pending };
    Verdict { pending, outcome, refused: refusals > 0 }
}

struct Asking<'a, M: Machine, C: ?Sized> {
    active: &'a M::Bits,
    store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    pending: Pending<M>,
    /// The slots of the states that have agreed to enter, and of those that have agreed to leave.
    agreed: [M::Set; 2],
    refusals: u32,
    /// The sub-state of each composite that the last pass met. Only a build for size hands them on: it
    /// then works out each choice once, where others let a pass with no guard vanish.
    targets: M::Bits,
    outcome: Outcome,
}

impl<M: Dispatch<C>, C: ?Sized> Asking<'_, M, C> {
    /// Past the bound on refusals, every request is dropped instead.
    #[inline(always)]
    fn pass_until_quiet(&mut self) {
        while self.refusals <= M::MAX_SUBSTITUTIONS {
            if !self.pass() {
                return;
            }
        }
        self.outcome |= Outcome::LOOPED;
        self.pending = Pending::NONE;
        self.store.clear_payloads();
        let is_entered = TopRegion::is_entered::<M>(self.active);
        self.targets = if is_entered { *self.active } else { M::LOW_BITS };
        if M::CHOOSES && !is_entered {
            // Unless the first sub-states are named, `goes_to` takes these choices to be open.
            self.pending = self.pending.with_choices(M::LOW_BITS);
        }
    }

    /// Asks until some guard answers, and tells whether one did. Its answer may change anything, so
    /// the next pass starts from the top.
    #[inline(always)]
    fn pass(&mut self) -> bool {
        if M::SHRINKS {
            self.targets = M::Bits::ZERO;
        }
        from_top(Departures { asking: self, leaving: false })
            || from_top(Arrivals { asking: self, arriving: false })
    }

    #[inline(always)]
    fn decide<S: Site<M, C>>(&mut self, site: S, arriving: bool) {
        if M::CHOOSES && self.pending.open_rule(site.shape(), self.store, arriving).is_some() {
            let Self { active, store, states, context, pending, .. } = self;
            Chooser::<M, C> { active, store, states, context, pending }.decide(site, arriving);
        }
    }

    #[inline(always)]
    fn departure<S: Site<M, C>>(&mut self, site: S, child: Child, leaving: bool) -> bool {
        let leaving = leaving || self.pending.reenters(site.shape(), child);
        site.descend(child, Departures { asking: self, leaving })
            || (leaving && self.guard(site, child, LeaveGuard))
    }

    #[inline(always)]
    fn arrival<S: Site<M, C>>(&mut self, site: S, child: Child, arriving: bool) -> bool {
        let arriving = arriving || self.pending.reenters(site.shape(), child);
        (arriving && self.guard(site, child, Substitute))
            || site.descend(child, Arrivals { asking: self, arriving })
    }

    /// Tells whether the guard answered.
    #[inline(always)]
    fn guard<S: Site<M, C>, Q: Question<M> + Copy>(
        &mut self,
        site: S,
        child: Child,
        question: Q,
    ) -> bool {
        if const { !M::SHRINKS } {
            return self.question(site, child, question);
        }
        // With a constant sub-state, an empty guard leaves nothing and weighing reads no table.
        as_constant::<M, C, S>(
            child,
            #[inline(always)]
            |child| self.question(site, child, question),
        )
    }

    #[inline(always)]
    fn question<S: Site<M, C>, Q: Question<M>>(
        &mut self,
        site: S,
        child: Child,
        question: Q,
    ) -> bool {
        let agreed = &mut self.agreed[const { leaves(Q::CALLBACK) as usize }];
        let slot = site.shape().slot(child);
        let (planes, data) =
            ((self.active, &mut self.pending), (&mut *self.store, &mut *self.states));
        // Were the bit set on one path only, an empty guard would leave a branch behind.
        let answer = if agreed.bit(slot) {
            Answer::NONE
        } else {
            consult(site, planes, data, child, question, self.context)
        };
        if !(answer.moved | answer.scheduled | answer.stopped) {
            agreed.set_bit(slot, true);
            return false;
        }
        late!(Self::weigh, &mut *self, site.place(), child, Q::CALLBACK, answer);
        true
    }

    /// Counts a guard's answer as agreement or refusal.
    #[inline(always)]
    fn weigh<P: Place<M>>(&mut self, place: P, child: Child, guard: Callback, answer: Answer) {
        let cancelled = answer.stopped;
        let due = Due { active: self.active, store: self.store, pending: &mut self.pending };
        let is_due = if leaves(guard) {
            due.still_leaves(place, child, cancelled)
        } else {
            due.still_enters(place, child, answer)
        };
        self.agreed[usize::from(leaves(guard))].set_bit(place.shape().slot(child), is_due);
        self.outcome |= Outcome::CANCELLED.when(cancelled);
        if !is_due {
            self.refusals += 1;
            self.store.prune_payloads(self.active, &self.pending, None);
            self.store.observe(|info| Record::Refusal {
                by: info(place.shape().child_id::<M>(child)),
                guard,
                cancelled,
            });
        }
    }
}

#[inline(always)]
const fn leaves(guard: Callback) -> bool {
    matches!(guard, Callback::LeaveGuard)
}

/// Visits the states that are about to leave, innermost first. Tells whether a guard answered.
struct Departures<'v, 'a, M: Machine, C: ?Sized> {
    asking: &'v mut Asking<'a, M, C>,
    leaving: bool,
}

impl<M: Dispatch<C>, C: ?Sized> Walk<M, C> for Departures<'_, '_, M, C> {
    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let Self { asking, leaving } = self;
        if const { !S::IS_COMPOSITE } {
            return any_branch(
                site,
                #[inline(always)]
                |child| asking.departure(site, child, leaving),
            );
        }
        let old = site.shape().get(asking.active);
        if S::IS_TOP && old == NONE {
            return false;
        }
        if !leaving {
            asking.decide(site, false);
        }
        asking.departure(
            site,
            old,
            leaving || asking.pending.next(site.shape(), asking.store, old) != old,
        )
    }
}

/// Visits the states that are about to enter, outermost first. Tells whether a guard answered.
struct Arrivals<'v, 'a, M: Machine, C: ?Sized> {
    asking: &'v mut Asking<'a, M, C>,
    arriving: bool,
}

impl<M: Dispatch<C>, C: ?Sized> Walk<M, C> for Arrivals<'_, '_, M, C> {
    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let Self { asking, arriving } = self;
        if const { !S::IS_COMPOSITE } {
            return any_branch(
                site,
                #[inline(always)]
                |child| asking.arrival(site, child, arriving),
            );
        }
        asking.decide(site, arriving);
        let old = site.shape().get(asking.active);
        let next = asking.pending.resolve(site.shape(), asking.store, old, arriving);
        if const { M::SHRINKS && !S::IS_TOP } {
            site.shape().set(&mut asking.targets, next);
        }
        asking.arrival(site, next, arriving || next != old)
    }
}
