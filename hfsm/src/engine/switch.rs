//! The second half of settling: states leave and enter.

use super::bits::Words;
use super::hooks::{Enter, Leave};
use super::layout::{Branches, Runs};
use super::parts::{Parts, Store};
use super::pending::Pending;
use super::shape::{Child, FIRST, NONE};
use super::walk::{Walk, any_branch};
use crate::{Machine, Scope};

/// Makes the pending moves, and tells whether any state was entered.
#[inline(always)]
pub fn switch<M: Runs<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    active: M::Bits,
    pending: Pending<M>,
    context: &mut C,
) -> bool {
    let mut switching = Switching::begin(parts, active, pending, context);
    let changed = Seeking(&mut switching).region::<M::Top>();
    parts.active = switching.active;
    changed
}

/// Leaves every state of an entered machine.
#[inline(always)]
pub fn leave_all<M: Runs<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) {
    let active = parts.active;
    Leaving(&mut Switching::begin(parts, active, Pending::NONE, context)).region::<M::Top>();
}

struct Switching<'a, M: Machine, C: ?Sized> {
    active: M::Bits,
    store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    pending: Pending<M>,
}

impl<'a, M: Machine, C: ?Sized> Switching<'a, M, C> {
    #[inline(always)]
    fn begin(
        parts: &'a mut Parts<M>,
        active: M::Bits,
        pending: Pending<M>,
        context: &'a mut C,
    ) -> Self {
        // Should a callback panic half way, the machine is left unentered instead of torn.
        parts.active = M::Bits::ZERO;
        Self { active, store: &mut parts.store, states: &mut parts.states, context, pending }
    }

    #[inline(always)]
    fn leave<R: Branches<M, C>>(&mut self, child: Child) {
        R::descend(child, Leaving(self));
        let mut hook = Leave(Scope::new(&self.active, self.store));
        R::call(self.states, child, &mut hook, self.context);
    }

    #[inline(always)]
    fn enter<R: Branches<M, C>>(&mut self, child: Child, resumed: bool) {
        if const { R::SHAPE.is_composite() } {
            super::walk::with_constant::<M, C, R>(
                child,
                #[inline(always)]
                |child| self.enter_constant::<R>(child, resumed),
            );
        } else {
            self.enter_constant::<R>(child, resumed)
        }
    }
    #[inline(always)]
    fn enter_constant<R: Branches<M, C>>(&mut self, child: Child, mut resumed: bool) {
        if const { R::SHAPE.is_composite() } {
            R::SHAPE.set(&mut self.active, child);
            self.store.remember(R::SHAPE, child);
            resumed = self.pending.resumes(R::SHAPE);
        }
        let mut hook = Enter(Scope { resumed, ..Scope::new(&self.active, self.store) });
        R::call(self.states, child, &mut hook, self.context);
        R::descend(child, Entering { switching: self, resumed });
    }

    /// Replaces `old` by `next` if they differ or `old` re-enters; else looks below it.
    #[inline(always)]
    fn seek<R: Branches<M, C>>(&mut self, old: Child, next: Child) -> bool {
        if next == old && !self.pending.reenters(R::SHAPE, old) {
            return R::descend(old, Seeking(self));
        }
        if !R::SHAPE.is_top() || old != NONE {
            self.leave::<R>(old);
        }
        self.enter::<R>(next, false);
        true
    }
}

/// Follows the states that stay, to find the regions that switch. Tells whether any did.
struct Seeking<'v, 'a, M: Machine, C: ?Sized>(&'v mut Switching<'a, M, C>);

impl<M: Machine, C: ?Sized> Walk<M, C> for Seeking<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let switching = self.0;
        if const { R::SHAPE.is_composite() } {
            let old = R::SHAPE.get(&switching.active);
            return switching
                .seek::<R>(old, switching.pending.next(R::SHAPE, switching.store, old));
        }
        let mut changed = false;
        any_branch::<M, C, R>(
            #[inline(always)]
            |child| {
                changed |= switching.seek::<R>(child, child);
                false
            },
        );
        changed
    }
}

struct Leaving<'v, 'a, M: Machine, C: ?Sized>(&'v mut Switching<'a, M, C>);

impl<M: Machine, C: ?Sized> Walk<M, C> for Leaving<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let switching = self.0;
        if const { R::SHAPE.is_composite() } {
            switching.leave::<R>(R::SHAPE.get(&switching.active));
            R::SHAPE.set(&mut switching.active, NONE);
            return false;
        }
        any_branch::<M, C, R>(
            #[inline(always)]
            |child| {
                switching.leave::<R>(child);
                false
            },
        )
    }
}

struct Entering<'v, 'a, M: Machine, C: ?Sized> {
    switching: &'v mut Switching<'a, M, C>,
    resumed: bool,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Entering<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { switching, resumed } = self;
        if const { R::SHAPE.is_composite() } {
            switching.enter::<R>(switching.pending.next(R::SHAPE, switching.store, FIRST), resumed);
            return false;
        }
        any_branch::<M, C, R>(
            #[inline(always)]
            |child| {
                switching.enter::<R>(child, resumed);
                false
            },
        )
    }
}
