//! What a machine stores.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::bits::Words;
use super::layout::Layout;
use super::pending::Pending;
use super::shape::{Child, NONE, Shape, TopRegion};
use super::view::View;
use crate::Machine;

/// The one field of every machine.
pub struct Parts<M: Layout> {
    /// The active sub-state of each composite; none while the composite is inactive.
    pub(crate) active: M::Bits,
    pub(crate) store: Store<M>,
    /// The owner's requests. Those of states live on the stack, where they can fold away.
    pub(crate) pending: Pending<M>,
    /// The states' values.
    pub states: M::States,
}

impl<M: Machine> Parts<M> {
    /// A machine that has not been entered.
    #[inline]
    pub const fn new(states: M::States) -> Self {
        let store = Store { history: M::History::ZERO };
        Self { active: M::Bits::ZERO, store, pending: Pending::NONE, states }
    }

    /// Answers queries about the configuration.
    #[inline(always)]
    pub fn view(&self) -> View<'_, M> {
        View::new(&self.active, &self.store)
    }

    #[inline(always)]
    pub(crate) fn is_entered(&self) -> bool {
        TopRegion::shape::<M>().get(&self.active) != NONE
    }
}

/// The part of a machine that callbacks can change through their handles.
pub struct Store<M: Layout> {
    /// The sub-state that `resume` would pick for each composite. It is written on entry and by
    /// `schedule`, so leaving costs nothing.
    history: M::History,
}

impl<M: Layout> Store<M> {
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "history words are at most 16 bits wide")]
    pub(crate) fn remembered(&self, region: Shape) -> Child {
        if region.is_top() { NONE } else { self.history.word(region.history()) as Child }
    }

    #[inline(always)]
    pub(crate) fn remember(&mut self, region: Shape, child: Child) {
        if !region.is_top() {
            self.history.set_word(region.history(), child as u64);
        }
    }
}

// These let derives on a machine pass through. Each asks only for what the states have.
impl<M: Layout<States: Clone>> Clone for Parts<M> {
    fn clone(&self) -> Self {
        let store = Store { history: self.store.history };
        Self { active: self.active, store, pending: self.pending, states: self.states.clone() }
    }
}

impl<M: Layout> Copy for Store<M> {}

impl<M: Layout> Clone for Store<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Layout<States: Copy>> Copy for Parts<M> {}

impl<M: Layout<States: PartialEq>> PartialEq for Parts<M> {
    fn eq(&self, other: &Self) -> bool {
        self.active == other.active
            && self.store.history == other.store.history
            && self.pending.planes() == other.pending.planes()
            && self.states == other.states
    }
}

impl<M: Layout<States: Eq>> Eq for Parts<M> {}

impl<M: Layout<States: Hash>> Hash for Parts<M> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.active, self.store.history, self.pending.planes(), &self.states).hash(hasher);
    }
}

impl<M: Machine<States: fmt::Debug>> fmt::Debug for Parts<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entry(&"active", &self.view()).entry(&"states", &self.states).finish()
    }
}
