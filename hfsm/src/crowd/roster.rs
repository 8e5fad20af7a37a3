//! Reading the public state of entities.

use core::any::TypeId;
use core::fmt;

use super::entity::{Entity, Roster, Shared};
use super::error::Error;
use super::id::EntityId;
use super::storage::List;

impl<S: Shared> Roster<S> {
    /// One entity's public state.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is dead.
    #[inline]
    pub fn get(&self, id: EntityId) -> Result<&S::Public, Error> {
        Ok(self.0.public(self.0.place(id)?))
    }

    /// Whether the entity is alive.
    #[must_use]
    #[inline]
    pub fn contains(&self, id: EntityId) -> bool {
        self.0.place(id).is_ok()
    }

    /// Every entity, in the order of storage, which is not that of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &S::Public)> {
        self.0.lists.iter().flat_map(List::iter)
    }

    /// The entities of the kind `E`.
    pub fn of<E: Entity<Shared = S>>(&self) -> impl Iterator<Item = (EntityId, &S::Public)> {
        self.0
            .lists
            .iter()
            .find(|list| list.kind == TypeId::of::<E>())
            .into_iter()
            .flat_map(List::iter)
    }

    /// The number of entities.
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<S: Shared<Public: fmt::Debug>> fmt::Debug for Roster<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
