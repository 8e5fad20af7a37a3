//! Generational ids, and who gets which.

use core::cmp::Reverse;
use core::fmt;
use core::num::NonZeroU32;
use std::collections::BinaryHeap;

/// Names an entity of one [`World`](super::World). It goes stale when the entity dies.
///
/// Ids are ordered by [`index`](Self::index). An index is used again, under a new generation; a stale
/// id could name a new entity only after its index has been used 2³² − 1 times.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
// In this order, `to_bits` is one load.
#[repr(C)]
pub struct EntityId {
    pub(super) index: u32,
    pub(super) generation: NonZeroU32,
}

impl EntityId {
    /// A small number that no other living entity has, for indexing arrays of your own.
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The id as a number, for seeding a generator or for storing elsewhere.
    #[must_use]
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }

    /// The reverse of [`to_bits`](Self::to_bits). `None` for a number that no id has.
    #[must_use]
    #[allow(clippy::cast_possible_truncation, reason = "it takes the two halves")]
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

/// The index and the generation, as in `7v2`.
impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Debug for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The indices not in use. The lowest goes first, so the order in which they came back is no part of
/// a world's state.
#[derive(Default)]
pub struct Vacancies {
    returned: BinaryHeap<Reverse<u32>>,
    untouched: u32,
}

impl Vacancies {
    pub fn take(&mut self) -> u32 {
        if let Some(Reverse(index)) = self.returned.pop() {
            return index;
        }
        self.untouched += 1;
        self.untouched - 1
    }

    /// Starts over with `count` indices, of which these are `vacant`.
    pub fn set(&mut self, count: usize, vacant: impl Iterator<Item = u32>) {
        self.untouched = narrow(count);
        self.returned.clear();
        self.returned.extend(vacant.map(Reverse));
    }

    pub fn give_back(&mut self, index: u32) {
        self.returned.push(Reverse(index));
    }
}

/// A count of rows or letters, which [`Limits`](super::Limits) keep small.
#[inline]
#[allow(clippy::cast_possible_truncation)]
pub const fn narrow(count: usize) -> u32 {
    count as u32
}
