//! A buffer that keeps the same items however they were spread over threads.

use std::vec::Vec;

use super::EntityId;

/// An item, with its author and its place among that author's items.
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
        let last = self.items.last().filter(|last| last.author == author);
        let number = last.map_or(0, |last| last.number + 1);
        if number as usize >= limit {
            self.dropped = self.dropped.saturating_add(1);
            return;
        }
        // Shedding reorders, so it waits for a moment when there is nothing to undo.
        if number == 0 && self.items.len() >= 2 * limit {
            self.shed(limit);
        }
        self.items.push(Signed { author, number, item });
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
        self.items.append(&mut part.items);
        self.dropped = core::mem::take(&mut part.dropped);
        part.mark();
        if self.items.len() > limit {
            self.shed(limit);
        }
        core::mem::take(&mut self.dropped)
    }
}
