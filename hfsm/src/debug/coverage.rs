use std::collections::BTreeSet;
use std::prelude::rust_2024::*;

use crate::{Callback, Observer, Record, StateId, StateInfo, Tree};

/// An observer for tests, which tells the states that were never entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    entered: BTreeSet<StateId>,
}

impl Coverage {
    /// One that has seen nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { entered: BTreeSet::new() }
    }

    /// Adds what `other` saw, in another run of the same kind of machine.
    pub fn merge(&mut self, other: &Self) {
        self.entered.extend(&other.entered);
    }

    /// The states of `tree` that were never entered, in declaration order. Regions with no head, and
    /// a chart's pseudo-states and histories, are not states.
    pub fn never_entered<'t>(&self, tree: Tree<'t>) -> impl Iterator<Item = StateInfo<'t>> {
        let states = tree.iter().filter(|state| state.kind().is_state() && !state.is_headless());
        states.filter(|state| !self.entered.contains(&state.id()))
    }

    /// Checks that every state of `tree` was entered.
    ///
    /// # Panics
    /// With the names of those that were not.
    #[track_caller]
    pub fn assert_all_entered(&self, tree: Tree<'_>) {
        let missed: Vec<_> = self.never_entered(tree).map(StateInfo::name).collect();
        assert!(missed.is_empty(), "{} never entered: {}", tree.name(), missed.join(", "));
    }
}

impl Observer for Coverage {
    fn observe(&mut self, record: &Record<'_>) {
        if let Record::Callback { state, callback: Callback::Enter } = record {
            self.entered.insert(state.id());
        }
    }
}
