//! The calls that an owner makes.
//!
//! `update` and `react` are each written once, with `KNOWN` saying whether the configuration is a
//! constant. A small machine gets a copy for each of its configurations, settling included, which
//! folds to direct calls. Every other case shares one copy.

use super::bits::Words;
use super::layout::{Runs, Specialised};
use super::parts::Parts;
use super::pending::Pending;
use super::settle::{Settled, settle, settle_inline};
use super::shape::TopRegion;
use super::switch::leave_all;
use super::visit::Visit;
use crate::{Machine, Outcome};

/// The body of a machine's `enter`.
#[inline]
pub fn enter<M: Runs<C>, C: ?Sized>(machine: &mut M, context: &mut C) -> Outcome {
    if machine.parts().is_entered() { Outcome::NONE } else { apply(machine, context) }
}

/// The body of a machine's `apply`.
#[inline]
pub fn apply<M: Runs<C>, C: ?Sized>(machine: &mut M, context: &mut C) -> Outcome {
    apply_requests(machine.parts_mut(), context)
}

/// The body of a machine's `leave`.
#[inline]
pub fn leave<M: Runs<C>, C: ?Sized>(machine: &mut M, context: &mut C) {
    let parts = machine.parts_mut();
    parts.pending = Pending::NONE;
    TopRegion::unflag_request::<M>(&mut parts.active);
    if parts.is_entered() {
        leave_all(parts, context);
    }
}

/// The body of a machine's `update`.
#[inline(always)]
pub fn update<M: Runs<C>, C: ?Sized>(machine: &mut M, context: &mut C) -> Outcome {
    Step { parts: machine.parts_mut(), context, turn: Update }.run()
}

/// The body of a machine's `react`.
#[inline(always)]
pub fn react<M: Runs<C>, C: ?Sized>(
    machine: &mut M,
    event: &M::Event<'_>,
    context: &mut C,
) -> Outcome {
    Step { parts: machine.parts_mut(), context, turn: React::<M>(event) }.run()
}

#[inline(always)]
fn apply_requests<M: Runs<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) -> Outcome {
    if TopRegion::is_ready::<M>(&parts.active) {
        return Outcome::NONE;
    }
    TopRegion::unflag_request::<M>(&mut parts.active);
    let pending = parts.pending.take();
    settle(parts, pending, context).outcome
}

/// What the active states get in a step.
trait Turn<M: Runs<C>, C: ?Sized> {
    /// Whether silenced states get another chance when guards refuse.
    const RETRIES: bool;

    fn visit(self, visit: &mut Visit<'_, M, C>) -> Outcome;
}

struct Update;

impl<M: Runs<C>, C: ?Sized> Turn<M, C> for Update {
    const RETRIES: bool = true;

    #[inline(always)]
    fn visit(self, visit: &mut Visit<'_, M, C>) -> Outcome {
        visit.update();
        Outcome::NONE
    }
}

struct React<'a, 'e, M: Machine + 'e>(&'a M::Event<'e>);

impl<M: Runs<C>, C: ?Sized> Turn<M, C> for React<'_, '_, M> {
    const RETRIES: bool = false;

    #[inline(always)]
    fn visit(self, visit: &mut Visit<'_, M, C>) -> Outcome {
        Outcome::HANDLED.when(visit.react(self.0))
    }
}

struct Step<'a, M: Machine, C: ?Sized, T> {
    parts: &'a mut Parts<M>,
    context: &'a mut C,
    turn: T,
}

impl<M: Runs<C>, C: ?Sized, T: Turn<M, C>> Step<'_, M, C, T> {
    #[inline(always)]
    fn run(self) -> Outcome {
        if M::INLINES {
            M::specialise(self.parts.active.word(0), self)
        } else {
            general_step(self.parts, self.context, self.turn)
        }
    }
}

impl<M: Runs<C>, C: ?Sized, T: Turn<M, C>> Specialised for Step<'_, M, C, T> {
    #[inline(always)]
    fn known(self, mask: u64, value: u64) -> Outcome {
        let mut active = self.parts.active;
        active.set_word(0, active.word(0) & !mask | value);
        take_turn::<M, C, T, true>(self.parts, active, self.context, self.turn)
    }

    #[inline(always)]
    fn otherwise(self) -> Outcome {
        #[cold]
        #[inline(never)]
        fn cold<M: Runs<C>, C: ?Sized, T: Turn<M, C>>(
            parts: &mut Parts<M>,
            context: &mut C,
            turn: T,
        ) -> Outcome {
            general_step(parts, context, turn)
        }
        cold(self.parts, self.context, self.turn)
    }
}

#[inline(always)]
fn general_step<M: Runs<C>, C: ?Sized, T: Turn<M, C>>(
    parts: &mut Parts<M>,
    context: &mut C,
    turn: T,
) -> Outcome {
    let applied = apply_requests(parts, context);
    applied | take_turn::<M, C, T, false>(parts, parts.active, context, turn)
}

#[inline(always)]
fn take_turn<M: Runs<C>, C: ?Sized, T: Turn<M, C>, const KNOWN: bool>(
    parts: &mut Parts<M>,
    active: M::Bits,
    context: &mut C,
    turn: T,
) -> Outcome {
    let mut visit = Visit::new(parts, &active, context);
    let visited = turn.visit(&mut visit);
    let Visit { pending, moved: true, silencers, .. } = visit else {
        return visited;
    };
    let Settled { outcome, held } = if KNOWN {
        settle_inline(parts, active, pending, context)
    } else {
        settle(parts, pending, context)
    };
    if T::RETRIES && held { outcome | retry(parts, silencers, context) } else { visited | outcome }
}

#[cold]
#[inline(never)]
fn retry<M: Runs<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    silencers: M::Set,
    context: &mut C,
) -> Outcome {
    let active = parts.active;
    let mut visit = Visit::new(parts, &active, context);
    visit.silencers = silencers;
    visit.retry();
    let Visit { pending, moved: true, .. } = visit else {
        return Outcome::NONE;
    };
    settle(parts, pending, context).outcome
}
