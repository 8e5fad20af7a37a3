//! Who has which key of one global constraint. It lasts from frame to frame, so that only the groups
//! that changed are tested.
//!
//! The keys are spread over shards. A thread sorts its changes into bins, and locks a shard only to empty a
//! full bin. In any order, the changes of a frame give the same groups.

use core::{array, iter};
use std::collections::hash_map::Entry;
use std::vec::Vec;

use rustc_hash::FxHashMap;

pub const SHARDS: usize = 64;
const END: u32 = u32::MAX;

#[inline]
#[allow(clippy::cast_possible_truncation, reason = "it has six bits")]
pub fn shard_of(key: u64) -> usize {
    // Fibonacci hashing, whose top bits depend on all of the key.
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SHARDS.ilog2())) as usize
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Joins,
    Leaves,
    /// With another public state.
    Stays,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub key: u64,
    pub index: u32,
    pub moves: Move,
}

/// One thread's changes, for each shard of each constraint.
#[derive(Default)]
pub struct Bins(pub Vec<[Vec<Change>; SHARDS]>);

impl Bins {
    pub fn provide_for(&mut self, constraints: usize) {
        self.0.resize_with(constraints, || array::from_fn(|_| Vec::with_capacity(128)));
    }
}

struct Group {
    first: u32,
    len: u32,
}

/// The groups of one shard.
#[derive(Default)]
pub struct Groups {
    by_key: FxHashMap<u64, Group>,
    /// By key and index, the previous and the next member. One that is alone has no entry.
    links: FxHashMap<(u64, u32), [u32; 2]>,
    /// The count of groups that the buffers are sized for.
    room: usize,
    /// The keys of the groups that may fail, with repeats.
    pub suspects: Vec<u64>,
}

impl Groups {
    /// A group of a unique constraint can only fail when it gains a second member.
    #[inline(always)]
    pub fn apply(&mut self, Change { key, index, moves }: Change, is_unique: bool) {
        if moves == Move::Leaves {
            self.leave(key, index);
        }
        let has_company = moves == Move::Joins && self.join(key, index);
        if (has_company || !is_unique) && self.suspects.last() != Some(&key) {
            self.suspects.push(key);
        }
    }

    /// The indices in a group, in no fixed order.
    pub fn members(&self, key: u64) -> impl Iterator<Item = u32> {
        let group = self.by_key.get(&key).map(|group| (group.first, group.len));
        // Counted, so that the last member, which is often the only one, is not looked up.
        let next = move |&(index, left): &(u32, u32)| {
            let links = if left > 1 { self.links.get(&(key, index)) } else { None };
            links.map(|&[_, next]| (next, left - 1))
        };
        iter::successors(group, next).map(|(index, _)| index)
    }

    #[inline]
    pub fn has_company(&self, key: u64) -> bool {
        self.by_key.get(&key).is_some_and(|group| group.len > 1)
    }

    /// A bound on the conflicts of most frames. They come by chance, so buffers that began empty would
    /// still grow long after warm-up.
    pub fn usual_conflicts(&self) -> usize {
        32 + self.room / 16
    }

    /// Keeps its buffers.
    pub fn clear(&mut self) {
        self.by_key.clear();
        self.links.clear();
        self.suspects.clear();
    }

    pub fn shrink_to_fit(&mut self) {
        self.by_key.shrink_to_fit();
        self.links.shrink_to_fit();
        self.suspects.shrink_to_fit();
        self.room = self.by_key.len();
    }

    #[cold]
    fn grow(&mut self) {
        self.room = (self.room + self.room / 2).max(16);
        // A table that is at most half full clears its tombstones in place.
        self.by_key.reserve(2 * self.room - self.by_key.len());
        self.links.reserve(self.usual_conflicts());
        self.suspects.reserve(self.usual_conflicts());
    }

    #[inline(always)]
    fn join(&mut self, key: u64, index: u32) -> bool {
        if self.by_key.len() == self.room {
            self.grow();
        }
        match self.by_key.entry(key) {
            Entry::Vacant(place) => {
                place.insert(Group { first: index, len: 1 });
                false
            }
            Entry::Occupied(mut group) => {
                let others = group.insert(Group { first: index, len: group.get().len + 1 });
                self.link(key, index, others.first);
                true
            }
        }
    }

    #[inline(never)]
    fn link(&mut self, key: u64, index: u32, next: u32) {
        self.links.entry((key, next)).or_insert([END; 2])[0] = index;
        self.links.insert((key, index), [END, next]);
    }

    #[inline(always)]
    fn leave(&mut self, key: u64, index: u32) {
        match self.by_key.entry(key) {
            Entry::Occupied(group) if group.get().len == 1 => drop(group.remove()),
            _ => self.unlink(key, index),
        }
    }

    #[inline(never)]
    fn unlink(&mut self, key: u64, index: u32) {
        let (Some(group), Some([previous, next])) =
            (self.by_key.get_mut(&key), self.links.remove(&(key, index)))
        else {
            return;
        };
        group.len -= 1;
        if previous == END {
            group.first = next;
        }
        if group.len == 1 {
            self.links.remove(&(key, group.first));
        } else {
            self.links.entry((key, previous)).and_modify(|links| links[1] = next);
            self.links.entry((key, next)).and_modify(|links| links[0] = previous);
        }
    }
}
