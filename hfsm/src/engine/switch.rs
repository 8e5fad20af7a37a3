//! The second half of settling: states leave and enter.
//!
//! Down to the first orthogonal that stays, at most one region switches. So one walk leaves and a second
//! enters, and a callback is reached from few places. A machine built for speed instead leaves from
//! within the second walk, at the region that switches: that takes more code, and half the tests.

use super::bits::Words;
use super::forecast::Journey;
use super::hints::keep_apart;
use super::hooks::{Enter, Hook, Leave, call};
use super::layout::Dispatch;
use super::manner::Manner;
use super::parts::Parts;
use super::pending::Pending;
use super::place::Fixed;
use super::setting::Setting;
use super::shape::{Child, FIRST, NONE, Shape};
use super::site::Site;
use super::store::Store;
use super::walk::{Walk, each_branch, from_top, with_constant};
use crate::{Callback, Machine, Scope};

/// Makes the pending moves, and tells whether any state was entered.
#[inline(always)]
pub fn switch<M: Dispatch<C>, C: ?Sized, K: Manner<M, C>>(
    parts: &mut Parts<M>,
    (active, pending): (M::Bits, Pending<M>),
    manner: K,
    context: &mut C,
) -> bool {
    let mut switching = Switching::begin(parts, (active, pending), manner, context);
    if const { !M::INLINES } {
        from_top(Leaving { switching: &mut switching, head: false });
    }
    let changed = from_top(Entering { switching: &mut switching, head: false, resumed: false });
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
    from_top(Leaving { switching: &mut switching, head: Moving });
    parts.active = M::Bits::ZERO;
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
        if cfg!(panic = "unwind") {
            parts.active = M::Bits::ZERO;
        }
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

    /// The sub-state that a composite will have. `stays` is what it has if nothing is pending.
    #[inline(always)]
    fn next(&self, region: Shape, stays: Child) -> Child {
        if M::SHRINKS && !region.is_top() {
            // Asking has named every sub-state, even one that stays.
            return self.journey.pending.choice(region);
        }
        self.journey.pending.next(region, self.store, stays)
    }

    #[inline(always)]
    fn switches(&self, region: Shape, old: Child, next: Child) -> bool {
        next != old || self.journey.pending.reenters(region, old)
    }

    /// Leaves `old` if it has to, and tells whether it did. If it stays, this looks for a switch below
    /// it, unless the machine is built for speed.
    #[inline(always)]
    fn depart<S: Site<M, C>, H: Head>(
        &mut self,
        site: S,
        old: Child,
        next: Child,
        head: H,
    ) -> bool {
        let leaves = head.moves() || self.switches(site.shape(), old, next);
        if leaves && !head.moves() {
            self.announce(site, old, next);
        }
        if S::IS_TOP && old == NONE {
            return leaves;
        }
        if const { !H::SURELY_MOVES && !M::INLINES } {
            self.leave_at(site, old, leaves);
        } else if leaves {
            self.leave_at(site, old, Moving);
        }
        leaves
    }

    #[inline(always)]
    fn leave_at<S: Site<M, C>, H: Head>(&mut self, site: S, old: Child, state: H) {
        site.descend(old, Leaving { switching: self, head: state });
        if state.moves() {
            self.call(site, old, (Callback::Leave, Leave));
        }
    }

    /// Enters `child` if it `arrives`, then what has to below it. Tells whether any state entered.
    #[inline(always)]
    fn arrive<S: Site<M, C>, H: Head>(
        &mut self,
        site: S,
        (child, arrives): (Child, bool),
        head: H,
        resumed: bool,
    ) -> bool {
        let is_outermost = arrives && !head.moves();
        if is_outermost {
            self.manner.around_entering(self.states);
        }
        let changed_below = if H::SURELY_MOVES || (M::INLINES && arrives) {
            self.enter_at(site, child, Moving, resumed, !head.moves())
        } else {
            self.enter_at(site, child, arrives, resumed, false)
        };
        if is_outermost {
            self.manner.around_entering(self.states);
        }
        arrives | changed_below
    }

    #[inline(always)]
    fn enter_at<S: Site<M, C>, H: Head>(
        &mut self,
        site: S,
        child: Child,
        state: H,
        inherited: bool,
        is_outermost: bool,
    ) -> bool {
        with_constant::<M, C, S>(
            child,
            #[inline(always)]
            |child| {
                let resumed = state.moves() && self.enter(site, child, inherited);
                let changed =
                    site.descend(child, Entering { switching: self, head: state, resumed });
                // Only a move to a leaf is short enough to gain from a copy of its own.
                if const { M::INLINES && S::IS_COMPOSITE } && is_outermost && !changed {
                    keep_apart();
                }
                changed
            },
        )
    }

    /// Tells whether `child` is resumed. The branches of an orthogonal are if it is: `inherited`.
    #[inline(always)]
    fn enter<S: Site<M, C>>(&mut self, site: S, child: Child, inherited: bool) -> bool {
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
        resumed
    }
}

/// Whether the state above a region leaves or enters, and so takes the region with it.
///
/// This is a `bool`, except that a machine built for speed has a second copy of each walk for
/// [`Moving`], which tests nothing on the way down.
trait Head: Copy {
    const SURELY_MOVES: bool;

    fn moves(self) -> bool;
}

#[derive(Clone, Copy)]
struct Moving;

impl Head for Moving {
    const SURELY_MOVES: bool = true;

    #[inline(always)]
    fn moves(self) -> bool {
        true
    }
}

impl Head for bool {
    const SURELY_MOVES: bool = false;

    #[inline(always)]
    fn moves(self) -> bool {
        self
    }
}

/// Leaves the old states of one switch. It stops at an orthogonal that stays.
struct Leaving<'v, 'a, M: Machine, C: ?Sized, K, H> {
    switching: &'v mut Switching<'a, M, C, K>,
    head: H,
}

impl<M: Machine, C: ?Sized, K: Manner<M, C>, H: Head> Walk<M, C> for Leaving<'_, '_, M, C, K, H> {
    const READS_TABLES: bool = K::READS_TABLES;

    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let (Self { switching, head }, region) = (self, site.shape());
        if const { !S::IS_COMPOSITE } {
            return head.moves()
                && each_branch(
                    site,
                    #[inline(always)]
                    |child| switching.depart(site, child, child, head),
                );
        }
        let old = region.get(&switching.active);
        switching.depart(site, old, switching.next(region, old), head);
        if head.moves() {
            region.set(&mut switching.active, NONE);
        }
        false
    }
}

/// Enters the new states. Each branch of an orthogonal that stays has a whole switch of its own.
struct Entering<'v, 'a, M: Machine, C: ?Sized, K, H> {
    switching: &'v mut Switching<'a, M, C, K>,
    head: H,
    resumed: bool,
}

impl<M: Machine, C: ?Sized, K: Manner<M, C>, H: Head> Walk<M, C> for Entering<'_, '_, M, C, K, H> {
    const READS_TABLES: bool = K::READS_TABLES;

    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let (Self { switching, head, resumed }, region) = (self, site.shape());
        if const { !S::IS_COMPOSITE } {
            return each_branch(
                site,
                #[inline(always)]
                |child| {
                    let arrives = H::SURELY_MOVES
                        || head.moves()
                        || switching.depart(site, child, child, false);
                    switching.arrive(site, (child, arrives), head, resumed)
                },
            );
        }
        let old = region.get(&switching.active);
        let next = switching.next(region, if head.moves() { FIRST } else { old });
        let arrives = if const { M::INLINES && !H::SURELY_MOVES } {
            switching.depart(site, old, next, head)
        } else {
            head.moves() || switching.switches(region, old, next)
        };
        switching.arrive(site, (next, arrives), head, resumed)
    }
}
