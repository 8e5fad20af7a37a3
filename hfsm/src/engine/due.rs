//! What a guard's answer means for the state that gave it.

use super::asked::Answer;
use super::forecast::{Fate, Forecast};
use super::hints::late;
use super::pending::Pending;
use super::place::Place;
use super::shape::{Child, FIRST, NONE, TopRegion};
use super::store::Store;
use crate::Machine;

pub struct Due<'a, M: Machine> {
    pub active: &'a M::Bits,
    pub store: &'a Store<M>,
    pub pending: &'a mut Pending<M>,
}

impl<M: Machine> Due<'_, M> {
    /// Carries out a cancel, if any. Tells whether the state is still due to enter.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn still_enters<P: Place<M>>(mut self, place: P, child: Child, answer: Answer) -> bool {
        // The choices on the way here were fixed before the guard was asked, so only a move alters them.
        let arrives = !answer.moved || self.fate(place, child) == Fate::Arrives;
        if !(arrives && answer.stopped) {
            return arrives;
        }
        if TopRegion::is_entered::<M>(self.active) {
            !self.drop_outermost_switch(place, child)
        } else {
            !self.reset_nearest_choice(place, child)
        }
    }

    /// Carries out a leave guard's cancel, if any. Tells whether the state is still due to leave.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn still_leaves<P: Place<M>>(mut self, place: P, child: Child, cancelled: bool) -> bool {
        if cancelled {
            self.keep_active(place, child);
            return false;
        }
        self.forecast().fate(place, child) != Fate::Stays
    }

    /// Drops every switch on the way to the active `child`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn keep_active<P: Place<M>>(&mut self, place: P, child: Child) {
        let region = place.shape();
        if P::MAY_CLIMB && !region.is_top() {
            late!(Self::keep_active, &mut *self, place.parent(), region.place());
        }
        if self.pending.reenters(region, child) {
            self.pending.set_reenters(region, child, false);
            self.pending.clear(region.child::<M>(child));
        }
        if region.is_composite() {
            let next = self.pending.next(region, self.store, child);
            if next != child {
                self.pending.clear(region.child::<M>(next));
            }
            self.pending.choose(region, NONE, false);
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn forecast(&self) -> Forecast<'_, M> {
        Forecast { active: self.active, store: self.store, pending: self.pending }
    }

    /// The forecast, which here also fixes each choice that it rests on.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn fate<P: Place<M>>(&mut self, place: P, child: Child) -> Fate {
        let region = place.shape();
        let above = if P::MAY_CLIMB && !region.is_top() {
            late!(Self::fate, &mut *self, place.parent(), region.place())
        } else {
            Fate::Stays
        };
        let arriving = above == Fate::Arrives;
        if above != Fate::Absent
            && region.is_composite()
            && self.pending.open_rule(region, self.store, arriving).is_none()
        {
            self.pending.resolve(region, self.store, NONE, arriving);
        }
        self.forecast().below(above, region, child)
    }

    /// Tells whether there was a switch on the way to `child`.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn drop_outermost_switch<P: Place<M>>(&mut self, place: P, child: Child) -> bool {
        let region = place.shape();
        if P::MAY_CLIMB
            && !region.is_top()
            && late!(Self::drop_outermost_switch, &mut *self, place.parent(), region.place())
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
    #[cfg_attr(not(unoptimised), inline(always))]
    fn reset_nearest_choice<P: Place<M>>(&mut self, place: P, child: Child) -> bool {
        let region = place.shape();
        if region.is_composite() && child != FIRST {
            self.pending.choose(region, FIRST, false);
            self.pending.clear(region.child::<M>(child));
            return true;
        }
        P::MAY_CLIMB
            && !region.is_top()
            && late!(Self::reset_nearest_choice, &mut *self, place.parent(), region.place())
    }
}
