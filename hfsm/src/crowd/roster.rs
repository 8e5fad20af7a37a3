//! Who is alive, where each lies, and what each shows.

use core::any::TypeId;
use core::num::NonZeroU32;
use core::{fmt, mem};
use std::vec::Vec;

use super::id::narrow;
use super::{Entity, EntityId, Error, Shared};

/// The public state of every entity, as it was when the step began.
///
/// The order of iteration is arbitrary, but the same in every run.
pub struct Roster<S: Shared> {
    pub(super) slots: Vec<Slot>,
    pub(super) lists: Vec<List<S::Public>>,
}

/// What an index stands for. A vacant slot holds the generation of its next entity.
#[derive(Clone, Copy)]
pub struct Slot {
    pub generation: NonZeroU32,
    pub place: Place,
}

impl Slot {
    /// Makes its entity's id stale, and gives where that was.
    #[inline]
    pub fn vacate(&mut self) -> Place {
        self.generation = self.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        mem::replace(&mut self.place, Place::NOWHERE)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    kind: u32,
    row: u32,
}

impl Place {
    pub const NOWHERE: Self = Self { kind: u32::MAX, row: 0 };

    #[inline]
    pub const fn kind(self) -> usize {
        self.kind as usize
    }

    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }
}

/// The entities of one kind, row by row.
pub struct List<P> {
    kind: TypeId,
    pub ids: Vec<EntityId>,
    pub public: Vec<P>,
}

impl<P> List<P> {
    fn iter(&self) -> impl Iterator<Item = (EntityId, &P)> {
        self.ids.iter().copied().zip(&self.public)
    }
}

impl<S: Shared> Roster<S> {
    /// One entity's public state.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is dead.
    #[inline]
    pub fn get(&self, id: EntityId) -> Result<&S::Public, Error> {
        let place = self.place(id)?;
        Ok(&self.lists[place.kind()].public[place.row()])
    }

    /// Whether the entity is alive.
    #[must_use]
    #[inline]
    pub fn contains(&self, id: EntityId) -> bool {
        self.place(id).is_ok()
    }

    /// Every entity, in the order of storage, which is not that of the ids.
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &S::Public)> {
        self.lists.iter().flat_map(List::iter)
    }

    /// The entities of the kind `E`.
    pub fn of<E: Entity<Shared = S>>(&self) -> impl Iterator<Item = (EntityId, &S::Public)> {
        self.lists
            .iter()
            .find(|list| list.kind == TypeId::of::<E>())
            .into_iter()
            .flat_map(List::iter)
    }

    /// The number of entities.
    #[must_use]
    pub fn len(&self) -> usize {
        self.lists.iter().map(|list| list.ids.len()).sum()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn new(kinds: impl Iterator<Item = TypeId>) -> Self {
        let lists = kinds.map(|kind| List { kind, ids: Vec::new(), public: Vec::new() });
        Self { slots: Vec::new(), lists: lists.collect() }
    }

    /// Keeps its buffers.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.slots.clone_from(&other.slots);
        for (list, other) in self.lists.iter_mut().zip(&other.lists) {
            list.ids.clone_from(&other.ids);
            list.public.clone_from(&other.public);
        }
    }

    #[inline]
    pub(super) fn place(&self, id: EntityId) -> Result<Place, Error> {
        let slot = self.slots.get(id.index()).filter(|slot| slot.generation == id.generation);
        slot.map(|slot| slot.place).filter(|place| *place != Place::NOWHERE).ok_or(Error::Stale(id))
    }

    /// The id of the next entity at a vacant index.
    pub(super) fn next_id(&self, index: u32) -> EntityId {
        let slot = self.slots.get(index as usize);
        EntityId { index, generation: slot.map_or(NonZeroU32::MIN, |slot| slot.generation) }
    }

    pub(super) fn push(&mut self, id: EntityId, kind: usize, public: S::Public) {
        self.lists[kind].public.push(public);
        self.enrol(id, kind);
    }

    /// Gives an id to the first row of the kind that has none.
    pub(super) fn enrol(&mut self, id: EntityId, kind: usize) {
        if self.slots.len() <= id.index() {
            let vacant = Slot { generation: NonZeroU32::MIN, place: Place::NOWHERE };
            self.slots.resize(id.index() + 1, vacant);
        }
        let list = &mut self.lists[kind];
        self.slots[id.index()].place = Place { kind: narrow(kind), row: narrow(list.ids.len()) };
        list.ids.push(id);
    }

    /// Removes a living entity, and moves the last of its kind into the gap.
    pub(super) fn swap_remove(&mut self, id: EntityId) -> Place {
        let place = self.slots[id.index()].vacate();
        let list = &mut self.lists[place.kind()];
        list.ids.swap_remove(place.row());
        list.public.swap_remove(place.row());
        if let Some(moved) = list.ids.get(place.row()) {
            self.slots[moved.index()].place = place;
        }
        place
    }
}

impl<S: Shared<Public: fmt::Debug>> fmt::Debug for Roster<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// All that a step only reads, and so all that the owner can read meanwhile.
pub struct Frame<S: Shared> {
    pub shared: S,
    pub roster: Roster<S>,
    pub steps: u64,
}
