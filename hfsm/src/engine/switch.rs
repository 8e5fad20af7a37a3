//! The second half of settling: states leave and enter.

use super::bits::Words;
use super::forecast::Journey;
use super::hooks::{Enter, Hook, Leave, call};
use super::late::keep_apart;
use super::layout::Dispatch;
use super::parts::Parts;
use super::pending::Pending;
use super::place::Fixed;
use super::setting::Setting;
use super::shape::{Child, FIRST, NONE};
use super::site::Site;
use super::store::Store;
use super::walk::{Walk, each_branch, from_top, with_constant};
use crate::{Callback, Machine, Scope};

/// What a restore does otherwise than an ordinary switch, which takes the defaults.
#[allow(unused_variables)]
pub trait Manner<M: Machine, C: ?Sized> {
    /// See [`Walk::READS_TABLES`].
    const READS_TABLES: bool = M::READS_TABLES;

    /// Whether neither the states' callbacks nor the observer hear of the switch.
    #[inline(always)]
    fn is_silent(&self) -> bool {
        false
    }

    /// What a silent switch does in place of `callback`.
    #[inline(always)]
    fn silently<S: Site<M, C>>(
        site: S,
        states: &mut M::States,
        child: Child,
        callback: Callback,
        context: &mut C,
    ) {
    }

    /// Runs before the states of a switch enter, and again after.
    #[inline(always)]
    fn around_entering(&mut self, states: &mut M::States) {}
}

pub struct Ordinary;

impl<M: Machine, C: ?Sized> Manner<M, C> for Ordinary {}

/// Makes the pending moves, and tells whether any state was entered.
#[inline(always)]
pub fn switch<M: Dispatch<C>, C: ?Sized, K: Manner<M, C>>(
    parts: &mut Parts<M>,
    (active, pending): (M::Bits, Pending<M>),
    manner: K,
    context: &mut C,
) -> bool {
    let mut switching = Switching::begin(parts, (active, pending), manner, context);
    let changed = from_top(Seeking(&mut switching));
    parts.active = switching.active;
    changed
}

/// Leaves every state of an entered machine.
#[inline(always)]
pub fn leave_all<M: Dispatch<C>, C: ?Sized, K: Manner<M, C>>(
    parts: &mut Parts<M>,
    manner: K,
    context: &mut C,
) {
    let mut switching = Switching::begin(parts, (parts.active, Pending::NONE), manner, context);
    switching.announce(Fixed::<M::Top>::NEW, FIRST, NONE);
    from_top(Leaving(&mut switching));
}

struct Switching<'a, M: Machine, C: ?Sized, K> {
    active: M::Bits,
    store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    journey: Journey<M>,
    manner: K,
}

impl<'a, M: Machine, C: ?Sized, K: Manner<M, C>> Switching<'a, M, C, K> {
    #[inline(always)]
    fn begin(
        parts: &'a mut Parts<M>,
        (active, pending): (M::Bits, Pending<M>),
        manner: K,
        context: &'a mut C,
    ) -> Self {
        // Should a callback panic half way, the machine is left unentered instead of torn.
        parts.active = M::Bits::ZERO;
        let (store, states) = (&mut parts.store, &mut parts.states);
        Self { active, store, states, context, journey: Journey::new(active, pending), manner }
    }

    #[inline(always)]
    fn announce<S: Site<M, C>>(&mut self, site: S, old: Child, next: Child) {
        self.journey.begin_switch(site.shape().id().index(), old, next);
        if !self.manner.is_silent() {
            self.journey.announce(self.store);
        }
    }

    #[inline(always)]
    fn call<S: Site<M, C>, E>(&mut self, site: S, child: Child, errand: (Callback, E))
    where
        for<'c> (Scope<'c, M>, E): Hook<'c, M>,
    {
        if self.manner.is_silent() {
            return K::silently(site, self.states, child, errand.0, self.context);
        }
        let setting =
            Setting { journey: Some(&self.journey), ..Setting::new(&self.active, self.store) };
        call(site, self.states, child, setting, errand, self.context);
    }

    /// A switch in any region above also gets here, so a machine built for size shares one copy.
    #[inline(always)]
    fn leave<S: Site<M, C>>(&mut self, site: S, child: Child) -> bool {
        if M::SHRINKS {
            self.leave_shared(site, child);
        } else {
            self.leave_inline(site, child);
        }
        false
    }

    #[inline(never)]
    fn leave_shared<S: Site<M, C>>(&mut self, site: S, child: Child) {
        self.leave_inline(site, child);
    }

    #[inline(always)]
    fn leave_inline<S: Site<M, C>>(&mut self, site: S, child: Child) {
        site.descend(child, Leaving(self));
        self.call(site, child, (Callback::Leave, Leave));
    }

    /// The branches of an orthogonal are resumed if it is: `inherited` says so.
    #[inline(always)]
    fn enter<S: Site<M, C>>(&mut self, site: S, child: Child, inherited: bool) -> bool {
        if M::SHRINKS {
            self.enter_shared(site, child, inherited);
        } else {
            self.enter_inline(site, child, inherited);
        }
        false
    }

    #[inline(never)]
    fn enter_shared<S: Site<M, C>>(&mut self, site: S, child: Child, inherited: bool) {
        self.enter_inline(site, child, inherited);
    }

    #[inline(always)]
    fn enter_inline<S: Site<M, C>>(&mut self, site: S, child: Child, inherited: bool) {
        with_constant::<M, C, S>(
            child,
            #[inline(always)]
            |child| {
                let (region, mut resumed) = (site.shape(), inherited);
                if S::IS_COMPOSITE {
                    region.set(&mut self.active, child);
                    self.store.remember(region, child);
                    resumed = self.journey.pending.resumes(region);
                } else if M::COMPLETES {
                    self.store.enter_branch(region, child, resumed, &self.journey.pending);
                }
                self.journey.resumed = resumed;
                self.call(site, child, (Callback::Enter, Enter));
                site.descend(child, Entering { switching: self, resumed });
                if const { M::INLINES && S::IS_COMPOSITE && !S::IS_TOP } {
                    keep_apart();
                }
            },
        );
    }

    /// Replaces `old` by `next` if they differ or `old` re-enters; else looks below it.
    #[inline(always)]
    fn seek<S: Site<M, C>>(&mut self, site: S, old: Child, next: Child) -> bool {
        if next == old && !self.journey.pending.reenters(site.shape(), old) {
            return site.descend(old, Seeking(self));
        }
        self.announce(site, old, next);
        if !S::IS_TOP || old != NONE {
            self.leave(site, old);
        }
        self.manner.around_entering(self.states);
        self.enter(site, next, false);
        self.manner.around_entering(self.states);
        true
    }
}

/// Follows the states that stay, to find the regions that switch. Tells whether any did.
struct Seeking<'v, 'a, M: Machine, C: ?Sized, K>(&'v mut Switching<'a, M, C, K>);

impl<M: Machine, C: ?Sized, K: Manner<M, C>> Walk<M, C> for Seeking<'_, '_, M, C, K> {
    const READS_TABLES: bool = K::READS_TABLES;

    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let (switching, region) = (self.0, site.shape());
        if const { !S::IS_COMPOSITE } {
            return each_branch(
                site,
                #[inline(always)]
                |child| switching.seek(site, child, child),
            );
        }
        let old = region.get(&switching.active);
        switching.seek(site, old, switching.journey.pending.next(region, switching.store, old))
    }
}

struct Leaving<'v, 'a, M: Machine, C: ?Sized, K>(&'v mut Switching<'a, M, C, K>);

impl<M: Machine, C: ?Sized, K: Manner<M, C>> Walk<M, C> for Leaving<'_, '_, M, C, K> {
    const READS_TABLES: bool = K::READS_TABLES;

    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let (switching, region) = (self.0, site.shape());
        if const { !S::IS_COMPOSITE } {
            return each_branch(
                site,
                #[inline(always)]
                |child| switching.leave(site, child),
            );
        }
        switching.leave(site, region.get(&switching.active));
        region.set(&mut switching.active, NONE);
        false
    }
}

struct Entering<'v, 'a, M: Machine, C: ?Sized, K> {
    switching: &'v mut Switching<'a, M, C, K>,
    resumed: bool,
}

impl<M: Machine, C: ?Sized, K: Manner<M, C>> Walk<M, C> for Entering<'_, '_, M, C, K> {
    const READS_TABLES: bool = K::READS_TABLES;

    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let Self { switching, resumed } = self;
        if const { !S::IS_COMPOSITE } {
            return each_branch(
                site,
                #[inline(always)]
                |child| switching.enter(site, child, resumed),
            );
        }
        let next = switching.journey.pending.next(site.shape(), switching.store, FIRST);
        switching.enter(site, next, resumed)
    }
}
