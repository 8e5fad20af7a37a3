//! Queries about a configuration.

use core::fmt;

use super::shape::Branch;
use super::store::Store;
use crate::{Has, Machine, StateId};

/// The active and remembered states of a machine.
pub struct View<'a, M: Machine> {
    active: &'a M::Bits,
    store: &'a Store<M>,
}

impl<'a, M: Machine> View<'a, M> {
    #[inline(always)]
    pub(crate) fn new(active: &'a M::Bits, store: &'a Store<M>) -> Self {
        Self { active, store }
    }

    #[inline(always)]
    pub fn is_active<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.takes(const { Branch::of::<M>(M::ID) })
    }

    #[inline(always)]
    pub fn is_resumable<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.only_remembers(const { Branch::of::<M>(M::ID) })
    }

    pub(crate) fn is_active_id(&self, id: StateId) -> bool {
        M::TREE.get(id).is_some() && self.takes(Branch::of::<M>(id))
    }

    pub(crate) fn is_resumable_id(&self, id: StateId) -> bool {
        M::TREE.get(id).is_some() && self.only_remembers(Branch::of::<M>(id))
    }

    #[inline(always)]
    fn takes(&self, branch: Branch) -> bool {
        branch.region.names(self.active, branch.child)
    }

    #[inline(always)]
    fn only_remembers(&self, branch: Branch) -> bool {
        self.store.remembered(branch.region) == branch.child && !self.takes(branch)
    }
}

impl<M: Machine> fmt::Display for View<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        M::TREE.outline(|id| self.is_active_id(id)).fmt(f)
    }
}

impl<M: Machine> fmt::Debug for View<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(M::TREE.active(|id| self.is_active_id(id))).finish()
    }
}
