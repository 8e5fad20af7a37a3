//! A step for owners that build a context for each call.

use super::bits::Words;
use super::layout::{Dispatch, Specialised};
use super::parts::Parts;
use super::step::{follow_up, update};
use super::turn::{Update, known_turn};
use super::unwind::dropping_requests_on_panic;
use crate::Outcome;

/// Like `update`, but does nothing and gives `None` where that would call its cold function.
///
/// A context that such a function may see has to lie in memory. This one can stay in registers.
#[inline(always)]
pub fn update_unless_cold<M: Dispatch<C>, C: ?Sized>(
    machine: &mut M,
    context: &mut C,
) -> Option<Outcome> {
    let parts = machine.parts_mut();
    if const { !M::COPIES_STEPS } {
        return Some(update(parts, context));
    }
    dropping_requests_on_panic(
        parts,
        #[inline(always)]
        |parts| {
            let outcome = M::specialise(parts.active.word(0), Try { parts, context })?;
            Some(outcome | follow_up(parts, context))
        },
    )
}

struct Try<'a, M: Dispatch<C>, C: ?Sized> {
    parts: &'a mut Parts<M>,
    context: &'a mut C,
}

impl<M: Dispatch<C>, C: ?Sized> Specialised for Try<'_, M, C> {
    type Output = Option<Outcome>;

    #[inline(always)]
    fn known(self, mask: u64, value: u64) -> Option<Outcome> {
        Some(known_turn(self.parts, (mask, value), Update, self.context))
    }

    #[inline(always)]
    fn otherwise(self) -> Option<Outcome> {
        None
    }
}
