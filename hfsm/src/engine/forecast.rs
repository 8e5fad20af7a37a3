//! Tells what the pending moves will do to a state, without changing them.

use super::hints::late;
use super::pending::Pending;
use super::place::{Found, Place};
use super::shape::{Branch, Child, FIRST, NONE, Shape};
use super::store::Store;
use crate::{Machine, Record, StateId};

pub struct Forecast<'a, M: Machine> {
    /// The configuration before the moves.
    pub active: &'a M::Bits,
    pub store: &'a Store<M>,
    pub pending: &'a Pending<M>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// The state will be inactive, or a choice above it is still open.
    Absent,
    Stays,
    Arrives,
}

impl<M: Machine> Forecast<'_, M> {
    pub fn of(&self, id: StateId) -> Fate {
        let node = &M::SHAPES[id.index()];
        self.fate(Found::parent_of::<M>(node), node.place())
    }

    pub fn leaves(&self, id: StateId) -> bool {
        let branch = Branch::of::<M>(id);
        branch.region.get(self.active) == branch.child && self.of(id) != Fate::Stays
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn fate<P: Place<M>>(&self, place: P, child: Child) -> Fate {
        let region = place.shape();
        let above = if P::MAY_CLIMB && !region.is_top() {
            late!(Self::fate, self, place.parent(), region.place())
        } else {
            Fate::Stays
        };
        self.below(above, region, child)
    }

    /// The fate of `child`, given that of its region.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn below(&self, above: Fate, region: Shape, child: Child) -> Fate {
        let mut arrives = above == Fate::Arrives;
        if above == Fate::Absent {
            return Fate::Absent;
        }
        if region.is_composite() {
            let old = region.get(self.active);
            if self.pending.open_rule(region, self.store, arrives).is_some()
                || self.pending.next(region, self.store, if arrives { FIRST } else { old }) != child
            {
                return Fate::Absent;
            }
            arrives |= old != child;
        }
        if arrives || self.pending.reenters(region, child) { Fate::Arrives } else { Fate::Stays }
    }
}

/// The moves of one settling, and the switch among them that is being made.
pub struct Journey<M: Machine> {
    pub before: M::Bits,
    pub pending: Pending<M>,
    /// The row of the region that switches, its old sub-state and its new one.
    switch: [u16; 3],
    /// Whether the state being entered is resumed.
    pub resumed: bool,
}

impl<M: Machine> Journey<M> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn new(before: M::Bits, pending: Pending<M>) -> Self {
        Self { before, pending, switch: [0; 3], resumed: false }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    #[allow(clippy::cast_possible_truncation, reason = "ids fit in 16 bits")]
    pub fn begin_switch(&mut self, row: usize, old: Child, next: Child) {
        self.switch = [row as u16, old as u16, next as u16];
        self.resumed = false;
    }

    /// Tells the observer of the present switch.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn announce(&self, store: &mut Store<M>) {
        store.observe(|info| Record::Switch {
            from: self.source().map(info),
            to: self.destination().map(info),
        });
    }

    pub fn source(&self) -> Option<StateId> {
        self.sub_state(self.switch[1])
    }

    pub fn destination(&self) -> Option<StateId> {
        self.sub_state(self.switch[2])
    }

    fn sub_state(&self, child: u16) -> Option<StateId> {
        let (region, child) = (&M::SHAPES[usize::from(self.switch[0])], usize::from(child));
        (child != NONE).then(|| region.child_id::<M>(child))
    }
}
