//! Gathers what threads produce, and keeps the same items however they were spread.
//!
//! Each thread has a small buffer of a fixed size, which it empties into one that all share. So memory
//! follows the items, and no thread allocates because more of the work fell to it.

use core::mem;
use std::sync::{Arc, Mutex};
use std::vec::Vec;

use super::id::{EntityId, narrow};
use super::parallel::lock;

/// An item, with its author and a number that rises from each of that author's items to the next.
#[derive(Clone)]
pub struct Authored<T> {
    /// `None` is the world's owner.
    pub author: Option<EntityId>,
    pub number: u32,
    pub item: T,
}

impl<T> Authored<T> {
    #[inline]
    pub fn order(&self) -> (Option<u32>, u32) {
        (self.author.map(|author| author.index), self.number)
    }
}

struct Gathered<T> {
    items: Vec<Authored<T>>,
    dropped: usize,
    /// Lent to a thread when one author outgrows its buffer.
    spares: Vec<Vec<Authored<T>>>,
}

impl<T> Gathered<T> {
    /// Those that are kept in the end are among the first `limit` at any time, so a storm takes bounded memory.
    #[cold]
    fn shed(&mut self, limit: usize) {
        self.items.select_nth_unstable_by_key(limit, Authored::order);
        self.dropped = self.dropped.saturating_add(self.items.len() - limit);
        self.items.truncate(limit);
    }
}

/// The shared end. It keeps the items that come first in [`Authored::order`], up to a limit.
pub struct Queue<T>(Arc<Mutex<Gathered<T>>>);

impl<T> Queue<T> {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Gathered { items: Vec::new(), dropped: 0, spares: Vec::new() })))
    }

    pub fn producer(&self) -> Producer<T> {
        const BYTES: usize = 1 << 14;
        Producer {
            items: Vec::with_capacity((BYTES / size_of::<Authored<T>>()).max(8)),
            own_buffer: None,
            dropped: 0,
            mark: (0, 0),
            queue: Self(Arc::clone(&self.0)),
        }
    }

    /// Exchanges the queue's buffer for `items`, and returns how many were dropped. Flush the producers first.
    pub fn swap(&self, items: &mut Vec<Authored<T>>, limit: usize) -> usize {
        let gathered = &mut *lock(&self.0);
        if gathered.items.len() > limit {
            gathered.shed(limit);
        }
        mem::swap(items, &mut gathered.items);
        mem::take(&mut gathered.dropped)
    }

    /// Takes the items out, in no fixed order. `read` must not use the queue.
    pub fn drain(&self, limit: usize, read: impl FnMut(Authored<T>)) -> usize {
        let mut items = Vec::new();
        let dropped = self.swap(&mut items, limit);
        items.drain(..).for_each(read);
        self.swap(&mut items, 0);
        dropped
    }

    pub fn shrink_to_fit(&self) {
        let gathered = &mut *lock(&self.0);
        (gathered.items, gathered.spares) = (Vec::new(), Vec::new());
    }
}

/// One thread's end. An author's items must be pushed together.
pub struct Producer<T> {
    items: Vec<Authored<T>>,
    /// Set aside while `items` is a spare.
    own_buffer: Option<Vec<Authored<T>>>,
    dropped: usize,
    /// The length and the drops that `undo` goes back to.
    mark: (usize, usize),
    queue: Queue<T>,
}

impl<T> Producer<T> {
    #[inline]
    pub fn push(&mut self, author: EntityId, item: T, limit: usize) {
        let author = Some(author);
        if self.items.len() < limit.min(self.items.capacity()) || self.make_room(author, limit) {
            self.items.push(Authored { author, number: narrow(self.items.len()), item });
        }
    }

    /// Returns false, and counts a drop, if the author alone has reached the limit.
    #[cold]
    fn make_room(&mut self, author: Option<EntityId>, limit: usize) -> bool {
        let is_foreign = |item: &Authored<T>| item.author != author;
        // The author's own stay, since they may have to be undone.
        if self.items.first().is_some_and(is_foreign) {
            let last = self.items.iter().rposition(is_foreign).unwrap_or(0);
            self.hand_over(last + 1, limit);
            (0..).zip(&mut self.items).for_each(|(number, item)| item.number = number);
        }
        if self.items.len() >= limit {
            self.dropped = self.dropped.saturating_add(1);
            return false;
        }
        if self.items.len() == self.items.capacity() && self.own_buffer.is_none() {
            let mut spare = lock(&self.queue.0).spares.pop().unwrap_or_default();
            spare.append(&mut self.items);
            self.own_buffer = Some(mem::replace(&mut self.items, spare));
        }
        true
    }

    fn hand_over(&mut self, count: usize, limit: usize) {
        let gathered = &mut *lock(&self.queue.0);
        gathered.items.extend(self.items.drain(..count));
        if gathered.items.len() / 2 > limit {
            gathered.shed(limit);
        }
        self.mark.0 = self.mark.0.saturating_sub(count);
    }

    /// Hands everything to the queue.
    pub fn flush(&mut self, limit: usize) {
        if self.items.is_empty() && self.dropped == 0 && self.own_buffer.is_none() {
            return;
        }
        self.hand_over(self.items.len(), limit);
        let gathered = &mut *lock(&self.queue.0);
        gathered.dropped = gathered.dropped.saturating_add(mem::take(&mut self.dropped));
        gathered
            .spares
            .extend(self.own_buffer.take().map(|own| mem::replace(&mut self.items, own)));
        self.mark = (0, 0);
    }

    #[inline]
    pub fn mark(&mut self) {
        self.mark = (self.items.len(), self.dropped);
    }

    pub fn undo(&mut self) {
        self.items.truncate(self.mark.0);
        self.dropped = self.mark.1;
    }
}
