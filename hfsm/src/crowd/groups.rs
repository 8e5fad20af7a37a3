//! Who has which key of one global constraint. It lasts from step to step, so that checking costs
//! nothing for an entity that did not change.

use core::hash::{BuildHasherDefault, Hasher};
use core::iter;
use std::collections::HashMap;
use std::vec::Vec;

const END: u32 = u32::MAX;

/// An entity's place in the doubly linked list of its group.
#[derive(Clone, Copy)]
struct Link {
    key: u64,
    previous: u32,
    next: u32,
}

#[derive(Default)]
pub struct Groups {
    firsts: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
    /// By entity index.
    links: Vec<Option<Link>>,
}

impl Groups {
    /// Moves an entity to a group, or out of all. Returns the key that it had.
    pub fn set(&mut self, index: u32, key: Option<u64>) -> Option<u64> {
        if self.links.len() <= index as usize {
            self.links.resize(index as usize + 1, None);
            // A table that is at most half full clears its tombstones in place.
            if self.firsts.capacity() < 2 * self.links.len() {
                self.firsts.reserve(2 * self.links.capacity() - self.firsts.len());
            }
        }
        let old = self.links[index as usize].map(|link| link.key);
        if old != key {
            self.unlink(index);
            self.links[index as usize] = key.map(|key| {
                let next = self.firsts.insert(key, index).unwrap_or(END);
                self.edit(next, |link| link.previous = index);
                Link { key, previous: END, next }
            });
        }
        old
    }

    /// Whether others are in the entity's group.
    pub fn has_company(&self, index: u32) -> bool {
        self.link(index).is_some_and(|link| link.previous != END || link.next != END)
    }

    /// The indices in a group, in no fixed order.
    pub fn members(&self, key: u64) -> impl Iterator<Item = u32> {
        let next =
            |&index: &u32| self.link(index).map(|link| link.next).filter(|&next| next != END);
        iter::successors(self.firsts.get(&key).copied(), next)
    }

    fn link(&self, index: u32) -> Option<Link> {
        *self.links.get(index as usize)?
    }

    fn edit(&mut self, index: u32, edit: impl FnOnce(&mut Link)) {
        if let Some(Some(link)) = self.links.get_mut(index as usize) {
            edit(link);
        }
    }

    fn unlink(&mut self, index: u32) {
        let Some(Link { key, previous, next }) = self.link(index) else { return };
        self.edit(previous, |link| link.next = next);
        self.edit(next, |link| link.previous = previous);
        match (previous, next) {
            (END, END) => self.firsts.remove(&key),
            (END, _) => self.firsts.insert(key, next),
            _ => None,
        };
    }
}

/// Fibonacci hashing, folded. The standard hasher would take most of a check's time.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let word = self.0 ^ word;
        let product = (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ product >> 32;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
