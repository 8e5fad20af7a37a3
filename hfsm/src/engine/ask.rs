//! The first half of settling: guards are asked, and nothing moves.

use super::bits::Words;
use super::due::Due;
use super::hooks::Substitute;
use super::layout::{Branches, Runs};
use super::parts::{Parts, Store};
use super::pending::Pending;
use super::place::{Fixed, Found};
use super::shape::Child;
use super::walk::{Walk, any_branch};
use super::{Answer, Asked};
use crate::{Machine, Outcome};

/// What the guards made of the requests.
pub struct Verdict<M: Machine> {
    pub pending: Pending<M>,
    pub outcome: Outcome,
    pub refused: bool,
}

#[inline]
pub fn ask<M: Runs<C>, C: ?Sized>(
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
        accepted: M::Set::ZERO,
        refusals: 0,
        outcome: Outcome::NONE,
    };
    // Where no guard answers, the working copy is not used, so the whole pass is dead code.
    if !asking.pass() {
        return Verdict { pending, outcome: Outcome::NONE, refused: false };
    }
    loop {
        if asking.refusals > M::MAX_SUBSTITUTIONS {
            asking.outcome |= Outcome::LOOPED;
            asking.pending = Pending::NONE;
            break;
        }
        if !asking.pass() {
            break;
        }
    }
    Verdict { pending: asking.pending, outcome: asking.outcome, refused: asking.refusals > 0 }
}

struct Asking<'a, M: Machine, C: ?Sized> {
    active: &'a M::Bits,
    store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    pending: Pending<M>,
    /// The slots of the states that have agreed to enter.
    accepted: M::Set,
    refusals: u32,
    outcome: Outcome,
}

impl<M: Runs<C>, C: ?Sized> Asking<'_, M, C> {
    /// Asks until some guard answers, and tells whether one did. Its answer may change anything, so
    /// the next pass starts from the top.
    #[inline(always)]
    fn pass(&mut self) -> bool {
        super::walk::descend::<M, C, M::Top, _>(Arrivals { asking: self, arriving: false })
    }
}

impl<M: Machine, C: ?Sized> Asking<'_, M, C> {
    #[inline(always)]
    fn arrival<R: Branches<M, C>>(&mut self, child: Child, arriving: bool) -> bool {
        let arriving = arriving || self.pending.reenters(R::SHAPE, child);
        (arriving && self.substitute::<R>(child))
            || R::descend(child, Arrivals { asking: self, arriving })
    }

    /// Tells whether the guard answered.
    #[inline(always)]
    fn substitute<R: Branches<M, C>>(&mut self, child: Child) -> bool {
        let slot = R::SHAPE.slot(child);
        if self.accepted.bit(slot) {
            return false;
        }
        let mut hook = Substitute(Asked::new(self.active, self.store, &mut self.pending));
        R::call(self.states, child, &mut hook, self.context);
        let Answer { moved, scheduled, stopped: cancelled } = hook.0.answer;
        if !(moved | scheduled | cancelled) {
            self.accepted.set_bit(slot, true);
            return false;
        }
        self.outcome |= Outcome::CANCELLED.when(cancelled);
        let due = Due { active: self.active, store: self.store, pending: &mut self.pending };
        let enters = if M::FOLDS_REQUESTS {
            due.still_enters(Fixed::<R>::NEW, child, cancelled)
        } else {
            still_enters_by_table(due, R::ROW, child, cancelled)
        };
        self.accepted.set_bit(slot, enters);
        self.refusals += u32::from(!enters);
        true
    }
}

#[inline(never)]
fn still_enters_by_table<M: Machine>(
    due: Due<'_, M>,
    row: usize,
    child: Child,
    cancelled: bool,
) -> bool {
    due.still_enters(Found(&M::SHAPES[row]), child, cancelled)
}

/// Visits the states that are about to enter, outermost first.
struct Arrivals<'v, 'a, M: Machine, C: ?Sized> {
    asking: &'v mut Asking<'a, M, C>,
    arriving: bool,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Arrivals<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { asking, arriving } = self;
        if const { R::SHAPE.is_composite() } {
            let old = R::SHAPE.get(asking.active);
            let next = asking.pending.resolve(R::SHAPE, asking.store, old, arriving);
            asking.arrival::<R>(next, arriving || next != old)
        } else {
            any_branch::<M, C, R>(
                #[inline(always)]
                |child| asking.arrival::<R>(child, arriving),
            )
        }
    }
}
