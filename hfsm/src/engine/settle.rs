//! Settling: ask, then switch.

use super::ask::ask;
use super::bits::Words;
use super::layout::{Dispatch, Specialised};
use super::parts::Parts;
use super::pending::Pending;
use super::shape::TopRegion;
use super::switch::{Ordinary, switch};
use crate::Outcome;

#[derive(Clone, Copy)]
pub struct Settled {
    pub outcome: Outcome,
    /// Guards refused, and so nothing moved.
    pub held: bool,
}

/// `active` is the machine's active plane, passed apart so that it can be a constant.
#[inline(always)]
pub fn settle_inline<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    active: M::Bits,
    pending: Pending<M>,
    context: &mut C,
) -> Settled {
    let verdict = ask(parts, active, pending, context);
    if const { !M::PAYLOAD_TARGETS.is_empty() } {
        parts.store.drop_superseded_payloads(&active, &verdict.pending);
    }
    if const { !M::PLANS.is_empty() } {
        parts.store.retire_steps(&active, &verdict.pending);
    }
    let changed = switch(parts, (active, verdict.pending), Ordinary, context);
    parts.store.end_moves();
    Settled {
        outcome: verdict.outcome | Outcome::CHANGED.when(changed),
        held: verdict.refused && !changed,
    }
}

/// The shared [`settle_inline`], for the requests that the machine holds.
#[inline(never)]
pub fn settle<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Settled {
    TopRegion::unflag_request::<M>(&mut parts.active);
    let pending = parts.pending.take();
    if M::COPIES_SETTLING {
        M::specialise(parts.active.word(0), Settling { parts, pending, context })
    } else {
        settle_inline(parts, parts.active, pending, context)
    }
}

struct Settling<'a, M: Dispatch<C>, C: ?Sized> {
    parts: &'a mut Parts<M>,
    pending: Pending<M>,
    context: &'a mut C,
}

impl<M: Dispatch<C>, C: ?Sized> Specialised for Settling<'_, M, C> {
    type Output = Settled;

    #[inline(always)]
    fn known(self, mask: u64, value: u64) -> Settled {
        let active = self.parts.active.with_bits(mask, value);
        settle_inline(self.parts, active, self.pending, self.context)
    }

    /// Only a machine that is not entered has no copy of its own.
    #[inline(always)]
    fn otherwise(self) -> Settled {
        settle_inline(self.parts, M::Bits::ZERO, self.pending, self.context)
    }
}
