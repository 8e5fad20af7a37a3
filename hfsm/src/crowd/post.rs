//! Carries letters from one frame to the next.

use core::iter;
use std::vec::Vec;

use super::error::Error;
use super::id::{EntityId, narrow};
use super::letter::{Addressed, Delivery, Letter, Mailbox};
use super::outbox::{Note, Outbox};
use super::parallel;
use super::partition::{PARTS, Parts};
use super::queue::{Authored, Queue};
use super::report::Loss;
use super::storage::Storage;

/// The mailboxes of one kind, by row. All are empty between frames, so rows can move freely.
pub struct Mailboxes {
    pub rows: Vec<Mailbox>,
    /// For a reactive kind, the rows that step, in order.
    pub woken: Option<Vec<u32>>,
}

pub struct Post<M> {
    /// The letters for the next frame, in no fixed order.
    pub pending: Vec<Letter<M>>,
    /// The entities that get `apply` in the next frame.
    pub waking: Vec<EntityId>,
    pub from_owner: usize,
    /// Where entities' letters gather during a frame.
    pub sent: Queue<Addressed<M>>,
    pub delivery: Delivery<M>,
    pub kinds: Vec<Mailboxes>,
    /// For each chunk of the delivery, where the letters to each range of indices lie.
    parts: Vec<Parts>,
}

impl<M: Send + Sync> Post<M> {
    pub fn new(reactive: impl Iterator<Item = bool>) -> Self {
        let kind = |reactive: bool| Mailboxes { rows: Vec::new(), woken: reactive.then(Vec::new) };
        Self {
            pending: Vec::new(),
            waking: Vec::new(),
            from_owner: 0,
            sent: Queue::new(),
            delivery: Delivery::new(),
            kinds: reactive.map(kind).collect(),
            parts: Vec::new(),
        }
    }

    pub fn send_from_owner(&mut self, item: Addressed<M>, limit: usize) -> Result<(), Error> {
        if self.from_owner >= limit {
            return Err(Error::TooManyMessages(limit));
        }
        self.pending.push(Authored { author: None, number: narrow(self.from_owner), item });
        self.from_owner += 1;
        Ok(())
    }

    /// Adds what one entity has sent between frames, and returns how many went over the limit.
    pub fn add_late(&mut self, limit: usize) -> usize {
        // After all that it sent in the last frame.
        let first = 1 << 30 | narrow(self.pending.len());
        self.sent.drain(limit, |letter| {
            self.pending.push(Authored { number: first + letter.number, ..letter });
        })
    }

    /// An upper bound on the calls that the next frame makes.
    pub fn workload<P>(&self, storage: &Storage<P>) -> usize {
        let turns = iter::zip(&self.kinds, &storage.lists)
            .map(|(kind, list)| kind.woken.as_ref().map_or(list.ids.len(), Vec::len));
        turns.sum::<usize>() + self.pending.len() + self.waking.len()
    }

    /// Puts each letter in its inbox. The outboxes get a note of each that is lost or wakes its receiver.
    pub fn deliver<P: Sync>(
        &mut self,
        storage: &Storage<P>,
        outboxes: &mut [Outbox<M>],
        batch: usize,
    ) {
        for (kind, list) in iter::zip(&mut self.kinds, &storage.lists) {
            kind.rows.resize_with(list.ids.len(), Mailbox::default);
        }
        self.delivery.renew(&mut self.pending);
        self.sent.swap(&mut self.pending, 0);
        self.from_owner = 0;

        // Each receiver is in one range, so threads never meet at a mailbox. And the slots, mailboxes and
        // letters of one range fit in the cache, which is why one thread does the same.
        let (count, chunk) = (self.delivery.letters.len(), batch.max(PARTS));
        let is_partitioned = count > batch;
        self.parts.reserve(
            self.delivery.letters.capacity().div_ceil(chunk).saturating_sub(self.parts.len()),
        );
        if is_partitioned {
            let shift = storage.slots.len().div_ceil(PARTS).next_power_of_two().ilog2();
            self.parts.resize(count.div_ceil(chunk), Parts::EMPTY);
            let chunks = self.delivery.letters.chunks_mut(chunk).zip(&mut self.parts);
            parallel::for_each(outboxes.len(), chunks, |(letters, parts)| {
                *parts = Parts::of(letters, |letter| (letter.item.to.index() >> shift) % PARTS);
            });
            parallel::for_each_with(outboxes, 0..PARTS, |outbox, part| {
                for (first, parts) in (0..).step_by(chunk).zip(&self.parts) {
                    let range = parts.range(part);
                    self.link(first + range.start..first + range.end, storage, outbox);
                }
            });
        } else {
            self.link(0..count, storage, &mut outboxes[0]);
        }
        for place in self.waking.drain(..).filter_map(|id| storage.place(id).ok()) {
            let kind = &mut self.kinds[place.kind()];
            kind.rows[place.row()].ask_for_apply();
            kind.woken.iter_mut().for_each(|woken| woken.push(narrow(place.row())));
        }
    }

    fn link<P>(
        &self,
        numbers: core::ops::Range<usize>,
        storage: &Storage<P>,
        outbox: &mut Outbox<M>,
    ) {
        for (number, letter) in numbers.clone().zip(&self.delivery.letters[numbers]) {
            let to = letter.item.to;
            let Ok(place) = storage.place(to) else {
                outbox.note(to, Note::Lost(narrow(number), Loss::Dead));
                continue;
            };
            let kind = &self.kinds[place.kind()];
            if self.delivery.link(number, &kind.rows[place.row()]) && kind.woken.is_some() {
                outbox.note(to, Note::Woken(place));
            }
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.pending.shrink_to_fit();
        self.waking.shrink_to_fit();
        self.sent.shrink_to_fit();
        (self.delivery, self.parts) = (Delivery::new(), Vec::new());
        for kind in &mut self.kinds {
            kind.rows = Vec::new();
            kind.woken.iter_mut().for_each(Vec::shrink_to_fit);
        }
    }
}
