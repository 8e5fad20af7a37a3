//! The passes that give the active states their turn: `update` with `transition`, and `react`.

use super::Asked;
use super::bits::Words;
use super::hooks::{React, Transition, Update};
use super::layout::{Branches, Runs};
use super::parts::{Parts, Store};
use super::pending::Pending;
use super::shape::Child;
use super::walk::{Walk, each_active};
use crate::{Machine, Scope};

pub struct Visit<'a, M: Machine, C: ?Sized> {
    active: &'a M::Bits,
    store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    pub pending: Pending<M>,
    /// Some state requested a move.
    pub moved: bool,
    /// The slots of the states that silenced those below them.
    pub silencers: M::Set,
}

impl<'a, M: Runs<C>, C: ?Sized> Visit<'a, M, C> {
    #[inline(always)]
    pub fn new(parts: &'a mut Parts<M>, active: &'a M::Bits, context: &'a mut C) -> Self {
        let Parts { store, states, .. } = parts;
        let (pending, silencers) = (Pending::NONE, M::Set::ZERO);
        Self { active, store, states, context, pending, moved: false, silencers }
    }

    #[inline(always)]
    pub fn update(&mut self) {
        Updating { visit: self, silenced: false }.region::<M::Top>();
    }

    /// Gives the states that `silencers` silenced their `transition` after all.
    #[inline(always)]
    pub fn retry(&mut self) {
        Retrying { visit: self, released: false }.region::<M::Top>();
    }

    /// Tells whether the event was handled.
    #[inline(always)]
    pub fn react(&mut self, event: &M::Event<'_>) -> bool {
        Reacting { visit: self, event }.region::<M::Top>()
    }
}

impl<M: Machine, C: ?Sized> Visit<'_, M, C> {
    /// Tells whether the state silences those below it.
    #[inline(always)]
    fn transition<R: Branches<M, C>>(&mut self, child: Child) -> bool {
        let mut hook = Transition(Asked::new(self.active, self.store, &mut self.pending));
        R::call(self.states, child, &mut hook, self.context);
        self.moved |= hook.0.answer.moved;
        hook.0.answer.moved | hook.0.answer.stopped
    }
}

struct Updating<'v, 'a, M: Machine, C: ?Sized> {
    visit: &'v mut Visit<'a, M, C>,
    silenced: bool,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Updating<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { visit, silenced } = self;
        each_active::<M, C, R>(
            visit.active,
            #[inline(always)]
            |child| {
                let mut hook = Update(Scope::new(visit.active, visit.store));
                R::call(visit.states, child, &mut hook, visit.context);
                let silences = !silenced && visit.transition::<R>(child);
                if silences {
                    visit.silencers.set_bit(R::SHAPE.slot(child), true);
                }
                R::descend(child, Updating { visit, silenced: silenced | silences })
            },
        )
    }
}

struct Retrying<'v, 'a, M: Machine, C: ?Sized> {
    visit: &'v mut Visit<'a, M, C>,
    /// A silencer is above.
    released: bool,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Retrying<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { visit, released } = self;
        each_active::<M, C, R>(
            visit.active,
            #[inline(always)]
            |child| {
                if released && visit.transition::<R>(child) {
                    return false;
                }
                let released = released || visit.silencers.bit(R::SHAPE.slot(child));
                R::descend(child, Retrying { visit, released })
            },
        )
    }
}

struct Reacting<'v, 'a, 'e, M: Machine + 'e, C: ?Sized> {
    visit: &'v mut Visit<'a, M, C>,
    event: &'v M::Event<'e>,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Reacting<'_, '_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { visit, event } = self;
        each_active::<M, C, R>(
            visit.active,
            #[inline(always)]
            |child| {
                if R::descend(child, Reacting { visit, event }) {
                    return true;
                }
                let mut hook =
                    React(Asked::new(visit.active, visit.store, &mut visit.pending), event);
                R::call(visit.states, child, &mut hook, visit.context);
                visit.moved |= hook.0.answer.moved;
                hook.0.answer.moved | hook.0.answer.stopped
            },
        )
    }
}
