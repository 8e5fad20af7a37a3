//! Settling: ask, then switch.

use super::ask::ask;
use super::bits::Words;
use super::layout::{Dispatch, Specialised};
use super::manner::Ordinary;
use super::parts::Parts;
use super::pending::Pending;
use super::shape::TopRegion;
use super::switch::switch;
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
    settle_inline(parts, parts.active, pending, context)
}

/// Enters the machine if need be, and settles the owner's requests.
#[inline(always)]
pub fn settle_for_owner<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    context: &mut C,
) -> Outcome {
    #[inline(never)]
    fn by_configuration<M: Dispatch<C>, C: ?Sized>(
        parts: &mut Parts<M>,
        context: &mut C,
    ) -> Outcome {
        if parts.pending.planes()[1] != M::Bits::ZERO {
            return settle(parts, context).outcome;
        }
        M::specialise(TopRegion::less_flag::<M>(parts.active.word(0)), Unmarked { parts, context })
    }
    if M::COPIES_SETTLING {
        by_configuration(parts, context)
    } else {
        settle(parts, context).outcome
    }
}

/// Settles requests of the owner that neither resume nor re-enter.
struct Unmarked<'a, M: Dispatch<C>, C: ?Sized> {
    parts: &'a mut Parts<M>,
    context: &'a mut C,
}

impl<M: Dispatch<C>, C: ?Sized> Specialised for Unmarked<'_, M, C> {
    type Output = Outcome;

    #[inline(always)]
    fn known(self, mask: u64, value: u64) -> Outcome {
        let Self { parts, context } = self;
        parts.active = parts.active.with_bits(mask, value);
        let [choices, _] = parts.pending.take().planes();
        settle_inline(parts, parts.active, Pending::NONE.with_choices(choices), context).outcome
    }

    #[inline(always)]
    fn otherwise(self) -> Outcome {
        settle(self.parts, self.context).outcome
    }
}
