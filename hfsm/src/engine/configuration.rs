//! The active and remembered sub-states, apart from any machine.

use super::bits::Words;
use super::parts::Parts;
use super::shape::{Branch, Child, Shape, TopRegion};
use crate::{Machine, StateId};

pub struct Configuration<M: Machine> {
    active: M::Bits,
    history: M::History,
}

impl<M: Machine> Copy for Configuration<M> {}

impl<M: Machine> Clone for Configuration<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Machine> Configuration<M> {
    /// That of a new machine.
    pub const NONE: Self = Self { active: Words::ZERO, history: Words::ZERO };

    pub fn of(parts: &Parts<M>) -> Self {
        let mut active = parts.active;
        TopRegion::unflag_request::<M>(&mut active);
        Self { active, history: parts.store.0.history }
    }

    pub fn install(&self, parts: &mut Parts<M>) {
        (parts.active, parts.store.0.history) = self.words();
    }

    pub fn words(&self) -> (M::Bits, M::History) {
        (self.active, self.history)
    }

    /// Every composite but the top region, in declaration order.
    pub fn composites() -> impl Iterator<Item = Shape> {
        M::SHAPES.iter().filter(|region| region.is_composite() && !region.is_top())
    }

    pub fn is_active(&self, id: StateId) -> bool {
        let branch = Branch::of::<M>(id);
        self.sub_state(branch.region) == branch.child
    }

    pub fn sub_state(&self, region: Shape) -> Child {
        region.get(&self.active)
    }

    /// Points the nearest composite above `id` at it.
    pub fn activate(&mut self, id: StateId) {
        let branch = Branch::of::<M>(id);
        branch.region.set(&mut self.active, branch.child);
    }

    pub fn remembered(&self, region: Shape) -> Child {
        region.remembered(&self.history)
    }

    pub fn remember(&mut self, region: Shape, child: Child) {
        region.remember(&mut self.history, child);
    }
}
