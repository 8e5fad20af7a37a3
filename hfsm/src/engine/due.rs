//! What a guard's answer means for the state that gave it.

use super::parts::Store;
use super::pending::Pending;
use super::place::Place;
use super::shape::{Child, FIRST, NONE, TopRegion};
use crate::Machine;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    /// The state will be inactive.
    Absent,
    Stays,
    Arrives,
}

pub struct Due<'a, M: Machine> {
    pub active: &'a M::Bits,
    pub store: &'a Store<M>,
    pub pending: &'a mut Pending<M>,
}

impl<M: Machine> Due<'_, M> {
    /// Carries out a cancel, if any. Tells whether the state is still due to enter.
    #[inline(always)]
    pub fn still_enters<P: Place<M>>(mut self, place: P, child: Child, cancelled: bool) -> bool {
        let arrives = self.fate(place, child) == Fate::Arrives;
        if !(arrives && cancelled) {
            return arrives;
        }
        if TopRegion::shape::<M>().get(self.active) == NONE {
            !self.reset_nearest_choice(place, child)
        } else {
            !self.drop_outermost_switch(place, child)
        }
    }

    #[inline(always)]
    fn fate<P: Place<M>>(&mut self, place: P, child: Child) -> Fate {
        let region = place.shape();
        let above = if P::MAY_CLIMB && !region.is_top() {
            self.fate(place.parent(), region.place())
        } else {
            Fate::Stays
        };
        if above == Fate::Absent {
            return Fate::Absent;
        }
        let mut arrives = above == Fate::Arrives;
        if region.is_composite() {
            let old = region.get(self.active);
            if self.pending.resolve(region, self.store, old, arrives) != child {
                return Fate::Absent;
            }
            arrives |= old != child;
        }
        if arrives || self.pending.reenters(region, child) { Fate::Arrives } else { Fate::Stays }
    }

    /// Tells whether there was a switch on the way to `child`.
    #[inline(always)]
    fn drop_outermost_switch<P: Place<M>>(&mut self, place: P, child: Child) -> bool {
        let region = place.shape();
        if P::MAY_CLIMB
            && !region.is_top()
            && self.drop_outermost_switch(place.parent(), region.place())
        {
            return true;
        }
        if !region.is_composite() || region.get(self.active) == child {
            if !self.pending.reenters(region, child) {
                return false;
            }
            self.pending.set_reenters(region, child, false);
        }
        if region.is_composite() {
            self.pending.choose(region, NONE, false);
        }
        self.pending.clear(region.child::<M>(child));
        true
    }

    /// Tells whether some composite on the way to `child` was not at its first sub-state.
    #[inline(always)]
    fn reset_nearest_choice<P: Place<M>>(&mut self, place: P, child: Child) -> bool {
        let region = place.shape();
        if region.is_composite() && child != FIRST {
            self.pending.choose(region, FIRST, false);
            self.pending.clear(region.child::<M>(child));
            return true;
        }
        P::MAY_CLIMB
            && !region.is_top()
            && self.reset_nearest_choice(place.parent(), region.place())
    }
}
