//! Works out which states are active from the records alone.

use std::collections::BTreeSet;
use std::mem;
use std::prelude::rust_2024::*;

use crate::{Callback, Kind, Record, StateId, StateInfo};

#[derive(Clone, Debug)]
pub struct Activity {
    /// With the regions that have no head.
    pub active: BTreeSet<StateId>,
    /// The ids that differ from when [`Self::take_flipped`] was last called.
    pub flipped: BTreeSet<StateId>,
}

impl Activity {
    pub const fn new() -> Self {
        Self { active: BTreeSet::new(), flipped: BTreeSet::new() }
    }

    pub fn follow(&mut self, record: &Record<'_>) {
        use Callback::{Enter, Leave, React, Transition, Update};
        match *record {
            // Only an active state steps. That catches up after a late start or a silent restore.
            Record::Callback { state, callback: Enter | Update | Transition | React } => {
                self.activate(state);
            }
            Record::Callback { state, callback: Leave } => self.deactivate(state),
            _ => {}
        }
    }

    pub fn take_flipped(&mut self) -> Vec<StateId> {
        mem::take(&mut self.flipped).into_iter().collect()
    }

    pub fn activate(&mut self, state: StateInfo<'_>) {
        if self.active.contains(&state.id()) {
            return;
        }
        if let Some(parent) = state.parent() {
            self.activate(parent);
            if parent.kind() == Kind::Composite {
                self.clear_below(parent);
            }
        }
        self.flip(state.id());
    }

    fn deactivate(&mut self, state: StateInfo<'_>) {
        self.clear_below(state);
        if self.active.contains(&state.id()) {
            self.flip(state.id());
        }
        // A region with no head has no callback of its own.
        let is_empty = |region: &StateInfo<'_>| self.first_below(*region).is_none();
        if let Some(region) = state.parent().filter(|region| region.is_headless()).filter(is_empty)
        {
            self.deactivate(region);
        }
    }

    fn first_below(&self, region: StateInfo<'_>) -> Option<StateId> {
        let next = self.active.range(region.id()..).find(|&&id| id != region.id());
        next.copied().filter(|&id| region.contains(id))
    }

    fn clear_below(&mut self, region: StateInfo<'_>) {
        while let Some(id) = self.first_below(region) {
            self.flip(id);
        }
    }

    fn flip(&mut self, id: StateId) {
        toggle(&mut self.active, id);
        toggle(&mut self.flipped, id);
    }
}

pub fn toggle(set: &mut BTreeSet<StateId>, id: StateId) {
    if !set.remove(&id) {
        set.insert(id);
    }
}
