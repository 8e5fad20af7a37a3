//! The second half of settling: states leave and enter.

use super::bits::Words;
use super::forecast::Journey;
use super::hooks::{Enter, Hook, Leave, call};
use super::layout::{Branches, Dispatch};
use super::parts::Parts;
use super::pending::Pending;
use super::setting::Setting;
use super::shape::{Child, FIRST, NONE};
use super::store::Store;
use super::walk::{Walk, each_branch, with_constant};
use crate::{Callback, Machine, Scope};

/// Makes the pending moves, and tells whether any state was entered.
#[inline(always)]
pub fn switch<M: Dispatch<C>, C: ?Sized>(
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
pub fn leave_all<M: Dispatch<C>, C: ?Sized>(parts: &mut Parts<M>, context: &mut C) {
    let mut switching = Switching::begin(parts, parts.active, Pending::NONE, context);
    switching.announce::<M::Top>(FIRST, NONE);
    Leaving(&mut switching).region::<M::Top>();
}

struct Switching<'a, M: Machine, C: ?Sized> {
    active: M::Bits,
    store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    journey: Journey<M>,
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
        let journey = Journey::new(active, pending);
        Self { active, store: &mut parts.store, states: &mut parts.states, context, journey }
    }

    #[inline(always)]
    fn announce<R: Branches<M, C>>(&mut self, old: Child, next: Child) {
        self.journey.begin_switch(R::ROW, old, next);
        self.journey.announce(self.store);
    }

    #[inline(always)]
    fn call<R: Branches<M, C>, E>(&mut self, child: Child, errand: (Callback, E))
    where
        for<'c> (Scope<'c, M>, E): Hook<'c, M>,
    {
        let setting =
            Setting { journey: Some(&self.journey), ..Setting::new(&self.active, self.store) };
        call::<M, C, R, E>(self.states, child, setting, errand, self.context);
    }

    /// A switch in any region above also gets here, so a machine built for size shares one copy.
    #[inline(always)]
    fn leave<R: Branches<M, C>>(&mut self, child: Child) -> bool {
        #[inline(never)]
        fn shared<M: Machine, C: ?Sized, R: Branches<M, C>>(
            switching: &mut Switching<'_, M, C>,
            child: Child,
        ) {
            switching.leave_inline::<R>(child);
        }
        if const { M::SHRINKS } {
            shared::<M, C, R>(self, child);
        } else {
            self.leave_inline::<R>(child);
        }
        false
    }

    #[inline(always)]
    fn leave_inline<R: Branches<M, C>>(&mut self, child: Child) {
        R::descend(child, Leaving(self));
        self.call::<R, _>(child, (Callback::Leave, Leave));
    }

    /// The branches of an orthogonal are resumed if it is: `inherited` says so.
    #[inline(always)]
    fn enter<R: Branches<M, C>>(&mut self, child: Child, inherited: bool) -> bool {
        #[inline(never)]
        fn shared<M: Machine, C: ?Sized, R: Branches<M, C>>(
            switching: &mut Switching<'_, M, C>,
            child: Child,
            inherited: bool,
        ) {
            switching.enter_inline::<R>(child, inherited);
        }
        if const { M::SHRINKS } {
            shared::<M, C, R>(self, child, inherited);
        } else {
            self.enter_inline::<R>(child, inherited);
        }
        false
    }

    #[inline(always)]
    fn enter_inline<R: Branches<M, C>>(&mut self, child: Child, inherited: bool) {
        with_constant::<M, C, R>(
            child,
            #[inline(always)]
            |child| {
                let mut resumed = inherited;
                if const { R::SHAPE.is_composite() } {
                    R::SHAPE.set(&mut self.active, child);
                    self.store.remember(R::SHAPE, child);
                    resumed = self.journey.pending.resumes(R::SHAPE);
                } else if const { M::COMPLETES } {
                    self.store.enter_branch(R::SHAPE, child, resumed, &self.journey.pending);
                }
                self.journey.resumed = resumed;
                self.call::<R, _>(child, (Callback::Enter, Enter));
                R::descend(child, Entering { switching: self, resumed });
            },
        );
    }

    /// Replaces `old` by `next` if they differ or `old` re-enters; else looks below it.
    #[inline(always)]
    fn seek<R: Branches<M, C>>(&mut self, old: Child, next: Child) -> bool {
        if next == old && !self.journey.pending.reenters(R::SHAPE, old) {
            return R::descend(old, Seeking(self));
        }
        self.announce::<R>(old, next);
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
        if const { !R::SHAPE.is_composite() } {
            return each_branch::<M, C, R>(
                #[inline(always)]
                |child| switching.seek::<R>(child, child),
            );
        }
        let old = R::SHAPE.get(&switching.active);
        switching.seek::<R>(old, switching.journey.pending.next(R::SHAPE, switching.store, old))
    }
}

struct Leaving<'v, 'a, M: Machine, C: ?Sized>(&'v mut Switching<'a, M, C>);

impl<M: Machine, C: ?Sized> Walk<M, C> for Leaving<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let switching = self.0;
        if const { !R::SHAPE.is_composite() } {
            return each_branch::<M, C, R>(
                #[inline(always)]
                |child| switching.leave::<R>(child),
            );
        }
        switching.leave::<R>(R::SHAPE.get(&switching.active));
        R::SHAPE.set(&mut switching.active, NONE);
        false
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
        if const { !R::SHAPE.is_composite() } {
            return each_branch::<M, C, R>(
                #[inline(always)]
                |child| switching.enter::<R>(child, resumed),
            );
        }
        let next = switching.journey.pending.next(R::SHAPE, switching.store, FIRST);
        switching.enter::<R>(next, resumed)
    }
}
