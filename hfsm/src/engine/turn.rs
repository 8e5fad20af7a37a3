//! One turn of the active states: they are visited, and their requests are settled.

use super::bits::Words;
use super::hints::late;
use super::layout::Dispatch;
use super::parts::Parts;
use super::pending::Pending;
use super::settle::{Settled, settle, settle_inline};
use super::store::Store;
use super::visit::Visit;
use crate::{Call, Machine, Outcome};

/// What the active states get in a turn.
pub trait Turn<M: Dispatch<C>, C: ?Sized> {
    const CALL: Call;
    /// Whether silenced states get another chance when guards refuse.
    const RETRIES: bool = false;

    fn visit(self, visit: &mut Visit<'_, M, C>) -> Outcome;
}

pub struct Update;
struct Retry;
pub struct React<'a, 'e, M: Machine + 'e>(pub &'a M::Event<'e>);

impl<M: Dispatch<C>, C: ?Sized> Turn<M, C> for Update {
    const CALL: Call = Call::Update;
    const RETRIES: bool = true;

    #[inline(always)]
    fn visit(self, visit: &mut Visit<'_, M, C>) -> Outcome {
        visit.update::<false>();
        Outcome::NONE
    }
}

impl<M: Dispatch<C>, C: ?Sized> Turn<M, C> for Retry {
    const CALL: Call = Call::Update;

    #[inline(always)]
    fn visit(self, visit: &mut Visit<'_, M, C>) -> Outcome {
        visit.update::<true>();
        Outcome::NONE
    }
}

impl<M: Dispatch<C>, C: ?Sized> Turn<M, C> for React<'_, '_, M> {
    const CALL: Call = Call::React;

    #[inline(always)]
    fn visit(self, visit: &mut Visit<'_, M, C>) -> Outcome {
        Outcome::HANDLED.when(visit.react(self.0))
    }
}

/// A turn in which the bits `mask` of the active plane are the constant `value`.
#[inline(always)]
pub fn known_turn<M: Dispatch<C>, C: ?Sized, T: Turn<M, C>>(
    parts: &mut Parts<M>,
    (mask, value): (u64, u64),
    turn: T,
    context: &mut C,
) -> Outcome {
    let active = parts.active.with_bits(mask, value);
    let (mut pending, mut silencers) = (Pending::NONE, None);
    let data = (&mut parts.store, &mut parts.states);
    let (visited, moved) = visit((&active, &mut pending), data, turn, &mut silencers, context);
    if !moved {
        return visited;
    }
    let settled = late!(settle_inline, &mut *parts, active, pending, &mut *context);
    visited | conclude::<M, C, T>(parts, settled, &silencers, context)
}

/// A turn in any configuration.
///
/// A small machine's requests lie on the stack, where they fold to constants. A large one's go where
/// the owner's do, which is empty by now, so an idle step touches nothing that grows with the machine.
#[inline(always)]
pub fn general_turn<M: Dispatch<C>, C: ?Sized, T: Turn<M, C>>(
    parts: &mut Parts<M>,
    turn: T,
    silencers: &mut Option<M::Bits>,
    context: &mut C,
) -> Outcome {
    let mut on_stack = Pending::NONE;
    let requests = if M::SMALL { &mut on_stack } else { &mut parts.pending };
    let data = (&mut parts.store, &mut parts.states);
    let (visited, moved) = visit((&parts.active, requests), data, turn, silencers, context);
    if !moved {
        return visited;
    }
    if M::SMALL {
        parts.pending = on_stack;
    }
    let settled = settle(parts, context);
    visited | conclude::<M, C, T>(parts, settled, silencers, context)
}

/// Also tells whether any move was requested.
#[inline(always)]
fn visit<M: Dispatch<C>, C: ?Sized, T: Turn<M, C>>(
    (active, pending): (&M::Bits, &mut Pending<M>),
    (store, states): (&mut Store<M>, &mut M::States),
    turn: T,
    silencers: &mut Option<M::Bits>,
    context: &mut C,
) -> (Outcome, bool) {
    let reports = [Words::ZERO; 2];
    let mut visit =
        Visit { active, pending, store, states, context, moved: false, silencers, reports };
    (turn.visit(&mut visit) | visit.complete(), visit.moved)
}

#[inline(always)]
#[allow(clippy::ref_option, reason = "a copy would be made even when there is no retry")]
fn conclude<M: Dispatch<C>, C: ?Sized, T: Turn<M, C>>(
    parts: &mut Parts<M>,
    Settled { outcome, held }: Settled,
    silencers: &Option<M::Bits>,
    context: &mut C,
) -> Outcome {
    #[cold]
    #[inline(never)]
    fn retry<M: Dispatch<C>, C: ?Sized>(
        parts: &mut Parts<M>,
        silencers: M::Bits,
        context: &mut C,
    ) -> Outcome {
        general_turn(parts, Retry, &mut Some(silencers), context)
    }
    match *silencers {
        Some(silencers) if T::RETRIES && held => outcome | retry(parts, silencers, context),
        _ => outcome,
    }
}
