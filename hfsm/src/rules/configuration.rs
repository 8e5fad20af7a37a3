//! The active and remembered sub-states, with nothing pending.

use super::cells::Cells;
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::{Child, FIRST, NONE, TOP};
use crate::StateId;

/// Equal configurations have equal bits.
pub struct Configuration<M: Layout>(Regions<M>);

impl<M: Layout> Copy for Configuration<M> {}

impl<M: Layout> Clone for Configuration<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Layout> Configuration<M> {
    /// That of a new machine.
    pub const NONE: Self = Self(Regions::NEW);

    pub fn of(mut regions: Regions<M>) -> Self {
        regions.drop_requests();
        Self(regions)
    }

    /// The regions of a machine that has this configuration.
    pub fn regions(&self) -> &Regions<M> {
        &self.0
    }

    /// Makes `id` the active sub-state of its region. Its branches, if it has any, become active too.
    pub fn activate(&mut self, id: StateId) {
        let node = M::node(id);
        if node.region() == TOP {
            self.0.enter_only(TOP);
        } else {
            self.0.cells.set_active(node.region(), node.child());
        }
        for branch in M::regions_of(node).filter(|&region| M::is_branch(region)) {
            if self.0.active(branch) == NONE {
                self.activate(M::sub_state(branch, FIRST));
            }
        }
    }

    /// Makes `id` and the heads above it active, unless one of their regions already has another sub-state.
    #[cfg(feature = "serde")]
    pub fn activate_with_heads(&mut self, id: StateId) {
        let path = || M::path(M::node_ref(id));
        if path().all(|node| [NONE, node.child()].contains(&self.0.active(node.region()))) {
            path().for_each(|node| self.activate(M::sub_state(node.region(), node.child())));
            self.activate(StateId::ROOT);
        }
    }

    /// Gives each composite that is active, and has no sub-state yet, its first.
    #[cfg(feature = "serde")]
    pub fn complete(&mut self) {
        for region in M::composites() {
            if self.0.active(region) == NONE && self.0.is_active_id(M::head_of(region)) {
                self.activate(M::sub_state(region, FIRST));
            }
        }
    }

    /// Sets the history of a composite.
    pub fn remember(&mut self, region: usize, child: Child) {
        self.0.cells.remember(region, child);
    }

    /// Ends the building, after the last `remember`.
    pub fn sealed(mut self) -> Self {
        self.0.cells.commit();
        self
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{Mixed, O, X, X1, Y, Y1, at, node};
    use super::{Configuration, Tables};
    use crate::{Has, StateId};

    #[test]
    fn one_that_is_built_equals_one_that_was_reached() {
        let mut built = Configuration::<Mixed>::NONE;
        built.activate(StateId::ROOT);
        built.activate(<Mixed as Has<O>>::ID);
        assert!(built.regions().holds(node::<X>()) && built.regions().holds(node::<Y>()));
        for node in [node::<O>(), node::<X1>(), node::<Y1>()] {
            built.activate(Mixed::sub_state(node.region(), node.child()));
            built.remember(node.region(), node.child());
        }
        assert!(built.sealed().regions() == Configuration::of(at::<O>()).regions());
    }
}
