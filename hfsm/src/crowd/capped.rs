//! A buffer that keeps the same items however they were spread over threads.

use core::mem;
use std::vec::Vec;

use super::EntityId;
use super::id::narrow;

/// An item, with its author and a number that rises from each of that author's items to the next.
#[derive(Clone)]
pub struct Signed<T> {
    /// `None` is the world's owner.
    pub author: Option<EntityId>,
    pub number: u32,
    pub item: T,
}

impl<T> Signed<T> {
    #[inline]
    pub fn order(&self) -> (Option<u32>, u32) {
        (self.author.map(|author| author.index), self.number)
    }
}

/// Keeps the `limit` items that come first in [`Signed::order`].
///
/// Those are among the first `limit` of any part, so each thread can shed its own surplus early, and a
/// storm takes bounded memory. An author's items must be pushed together.
pub struct Capped<T> {
    pub items: Vec<Signed<T>>,
    dropped: usize,
    /// The length and the drops that `undo` goes back to.
    mark: (usize, usize),
}

impl<T> Capped<T> {
    pub const fn new() -> Self {
        Self { items: Vec::new(), dropped: 0, mark: (0, 0) }
    }

    #[inline]
    pub fn push(&mut self, author: EntityId, item: T, limit: usize) {
        let author = Some(author);
        if self.items.len() < limit || self.make_room(author, limit) {
            self.items.push(Signed { author, number: narrow(self.items.len()), item });
        }
    }

    /// Returns false, and counts a drop, if the author alone has reached the limit.
    #[cold]
    fn make_room(&mut self, author: Option<EntityId>, limit: usize) -> bool {
        let is_own = |signed: &Signed<T>| signed.author == author;
        if self.items[self.items.len() - limit..].first().is_none_or(is_own) {
            self.dropped = self.dropped.saturating_add(1);
            return false;
        }
        // Shedding reorders, so it waits for a moment when there is nothing to undo.
        if self.items.len() >= 2 * limit && !self.items.last().is_some_and(is_own) {
            self.shed(limit);
        }
        true
    }

    #[inline]
    pub fn mark(&mut self) {
        self.mark = (self.items.len(), self.dropped);
    }

    pub fn undo(&mut self) {
        self.items.truncate(self.mark.0);
        self.dropped = self.mark.1;
    }

    pub fn sort(&mut self) {
        self.items.sort_unstable_by_key(Signed::order);
    }

    #[cold]
    fn shed(&mut self, limit: usize) {
        self.items.select_nth_unstable_by_key(limit, Signed::order);
        self.dropped = self.dropped.saturating_add(self.items.len() - limit);
        self.items.truncate(limit);
        self.mark();
    }

    /// Empties `part` into this buffer, and returns how many items that lost.
    pub fn absorb(&mut self, part: &mut Self, limit: usize) -> usize {
        if self.items.is_empty() {
            mem::swap(&mut self.items, &mut part.items);
        } else {
            self.items.append(&mut part.items);
        }
        self.dropped = mem::take(&mut part.dropped);
        part.mark();
        if self.items.len() > limit {
            self.shed(limit);
        }
        mem::take(&mut self.dropped)
    }
}
