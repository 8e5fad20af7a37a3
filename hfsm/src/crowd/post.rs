//! Carries letters from one step to the next.
//!
//! An inbox is a list linked through the letters, so delivery takes one pass. The thread that steps
//! the receiver puts it in order, and nothing depends on the order in which the letters lie.

use core::{iter, mem};
use std::vec::Vec;

use super::capped::{Capped, Signed};
use super::cluster::cluster;
use super::id::narrow;
use super::outbox::Outbox;
use super::{EntityId, Error, Roster, Shared, StepReport};

#[derive(Clone)]
pub struct Letter<M> {
    pub to: EntityId,
    pub message: M,
}

/// What awaits one entity: the number of a letter plus one, and a flag for `apply`.
#[derive(Clone, Copy, Default)]
pub struct Mailbox(u32);

impl Mailbox {
    const APPLY: u32 = 1 << 31;

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn needs_apply(self) -> bool {
        self.0 & Self::APPLY != 0
    }

    #[inline]
    fn letter(self) -> Option<u32> {
        (self.0 & !Self::APPLY).checked_sub(1)
    }
}

/// The mailboxes of one kind, by row. All are empty between steps, so rows can move freely.
pub struct Street {
    pub mailboxes: Vec<Mailbox>,
    /// For a reactive kind, the rows whose mailbox is not empty, in order.
    pub woken: Option<Vec<u32>>,
}

impl Street {
    #[inline]
    fn open(&mut self, row: usize) -> &mut Mailbox {
        let mailbox = &mut self.mailboxes[row];
        if let Some(woken) = self.woken.as_mut().filter(|_| mailbox.is_empty()) {
            woken.push(narrow(row));
        }
        mailbox
    }
}

/// The letters of the present step.
pub struct Delivery<M> {
    pub letters: Vec<Signed<Letter<M>>>,
    /// For each letter, the rest of its inbox.
    rest: Vec<Mailbox>,
}

impl<M> Delivery<M> {
    /// The letter in a mailbox that holds one letter and nothing else, as most do.
    #[inline]
    pub fn only_letter(&self, mailbox: Mailbox) -> Option<&Signed<Letter<M>>> {
        // The flag for `apply` puts the number out of range.
        let number = mailbox.0.wrapping_sub(1) as usize;
        self.letters.get(number).filter(|_| self.rest[number].is_empty())
    }

    /// Lists the numbers of the letters in a mailbox, in the order of reading.
    #[inline]
    pub fn list(&self, mailbox: Mailbox, inbox: &mut Vec<u32>) {
        let mut next = mailbox.letter();
        while let Some(letter) = next {
            inbox.push(letter);
            next = self.rest[letter as usize].letter();
        }
        if inbox.len() > 1 {
            inbox.sort_unstable_by_key(|&letter| self.letters[letter as usize].order());
        }
    }
}

pub struct Post<S: Shared> {
    /// The letters for the next step, in no fixed order.
    pub pending: Capped<Letter<S::Message>>,
    /// The entities that get `apply` in the next step.
    pub waking: Vec<EntityId>,
    pub from_owner: usize,
    pub delivery: Delivery<S::Message>,
    pub streets: Vec<Street>,
}

impl<S: Shared> Post<S> {
    pub fn new(reactive: impl Iterator<Item = bool>) -> Self {
        let street =
            |reactive: bool| Street { mailboxes: Vec::new(), woken: reactive.then(Vec::new) };
        Self {
            pending: Capped::new(),
            waking: Vec::new(),
            from_owner: 0,
            delivery: Delivery { letters: Vec::new(), rest: Vec::new() },
            streets: reactive.map(street).collect(),
        }
    }

    pub fn send_from_owner(&mut self, item: Letter<S::Message>, limit: usize) -> Result<(), Error> {
        if self.from_owner >= limit {
            return Err(Error::TooManyMessages(limit));
        }
        self.pending.items.push(Signed { author: None, number: narrow(self.from_owner), item });
        self.from_owner += 1;
        Ok(())
    }

    /// An upper bound on the calls that the next step makes.
    pub fn workload(&self, roster: &Roster<S>) -> usize {
        let active =
            iter::zip(&self.streets, &roster.lists).filter(|(street, _)| street.woken.is_none());
        let updates: usize = active.map(|(_, list)| list.ids.len()).sum();
        updates + self.pending.items.len() + self.waking.len()
    }

    pub fn deliver(&mut self, roster: &Roster<S>, report: &mut StepReport) {
        for (street, list) in iter::zip(&mut self.streets, &roster.lists) {
            street.mailboxes.resize(list.ids.len(), Mailbox::default());
            street.woken.iter_mut().for_each(Vec::clear);
        }
        let Delivery { letters, rest } = &mut self.delivery;
        letters.clear();
        rest.clear();
        mem::swap(letters, &mut self.pending.items);
        // The two buffers take turns, and should finish growing together.
        self.pending.items.reserve_exact(letters.capacity());
        self.from_owner = 0;
        arrange_for_cache(letters, roster.slots.len());

        let mut undeliverable = 0;
        rest.extend(letters.iter().enumerate().map(|(number, letter)| {
            let Ok(place) = roster.place(letter.item.to) else {
                undeliverable += 1;
                return Mailbox::default();
            };
            mem::replace(self.streets[place.kind()].open(place.row()), Mailbox(narrow(number + 1)))
        }));
        report.undeliverable = undeliverable;
        report.delivered = letters.len() - undeliverable;

        for place in self.waking.drain(..).filter_map(|id| roster.place(id).ok()) {
            self.streets[place.kind()].open(place.row()).0 |= Mailbox::APPLY;
        }
        for woken in self.streets.iter_mut().filter_map(|street| street.woken.as_mut()) {
            woken.sort_unstable();
        }
    }

    pub fn collect(&mut self, outboxes: &mut [Outbox<S>], limit: usize, report: &mut StepReport) {
        for outbox in &mut *outboxes {
            let lost = self.pending.absorb(&mut outbox.letters, limit);
            report.messages_over_limit = report.messages_over_limit.saturating_add(lost);
        }
        // Any thread may get all the work next time, and should not have to allocate for it.
        let longest_inbox = outboxes.iter().map(|outbox| outbox.inbox.capacity()).max();
        for outbox in outboxes {
            outbox.letters.items.reserve_exact(self.pending.items.capacity());
            outbox.inbox.reserve_exact(longest_inbox.unwrap_or(0));
        }
    }
}

/// Sorts the letters roughly by receiver, if they are many and small.
///
/// In a large world, a letter misses the cache at its receiver's slot, at the mailbox and when it is
/// read. That costs more than the sort, after which all three go through memory nearly in order.
fn arrange_for_cache<M>(letters: &mut [Signed<Letter<M>>], slots: usize) {
    const MANY: usize = 1 << 13;
    const SMALL_BYTES: usize = 64;
    if size_of::<Signed<Letter<M>>>() <= SMALL_BYTES && letters.len() > MANY {
        cluster(letters, slots.next_power_of_two().ilog2(), &|letter| letter.item.to.index);
    }
}
