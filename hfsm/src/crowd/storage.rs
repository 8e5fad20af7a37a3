//! Who is alive, where each lies, and what each shows.

use core::any::TypeId;
use core::mem;
use core::num::NonZeroU32;
use std::vec::Vec;

use super::error::Error;
use super::id::{EntityId, narrow};

pub struct Storage<P> {
    pub slots: Vec<Slot>,
    pub lists: Vec<List<P>>,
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
    pub kind: TypeId,
    pub ids: Vec<EntityId>,
    pub public: Vec<P>,
}

impl<P> List<P> {
    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &P)> {
        self.ids.iter().copied().zip(&self.public)
    }
}

impl<P> Storage<P> {
    pub fn new(kinds: impl Iterator<Item = TypeId>) -> Self {
        let lists = kinds.map(|kind| List { kind, ids: Vec::new(), public: Vec::new() });
        Self { slots: Vec::new(), lists: lists.collect() }
    }

    pub fn len(&self) -> usize {
        self.lists.iter().map(|list| list.ids.len()).sum()
    }

    #[inline]
    pub fn public(&self, place: Place) -> &P {
        &self.lists[place.kind()].public[place.row()]
    }

    /// Keeps its buffers.
    pub fn copy_from(&mut self, other: &Self)
    where
        P: Clone,
    {
        self.slots.clone_from(&other.slots);
        for (list, other) in self.lists.iter_mut().zip(&other.lists) {
            list.ids.clone_from(&other.ids);
            list.public.clone_from(&other.public);
        }
    }

    #[inline]
    pub fn place(&self, id: EntityId) -> Result<Place, Error> {
        let slot = self.slots.get(id.index()).filter(|slot| slot.generation == id.generation);
        slot.map(|slot| slot.place).filter(|place| *place != Place::NOWHERE).ok_or(Error::Stale(id))
    }

    /// The id of the next entity at a vacant index.
    pub fn next_id(&self, index: u32) -> EntityId {
        let slot = self.slots.get(index as usize);
        EntityId { index, generation: slot.map_or(NonZeroU32::MIN, |slot| slot.generation) }
    }

    pub fn push(&mut self, id: EntityId, kind: usize, public: P) {
        self.lists[kind].public.push(public);
        self.enrol(id, kind);
    }

    /// Gives an id to the first row of the kind that has none.
    pub fn enrol(&mut self, id: EntityId, kind: usize) {
        if self.slots.len() <= id.index() {
            let vacant = Slot { generation: NonZeroU32::MIN, place: Place::NOWHERE };
            self.slots.resize(id.index() + 1, vacant);
        }
        let list = &mut self.lists[kind];
        self.slots[id.index()].place = Place { kind: narrow(kind), row: narrow(list.ids.len()) };
        list.ids.push(id);
    }

    /// Removes a living entity, and moves the last of its kind into the gap.
    pub fn swap_remove(&mut self, id: EntityId) -> Place {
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
