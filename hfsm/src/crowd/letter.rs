//! Messages on their way, and the inboxes that they make up.
//!
//! An inbox is a list linked through the letters. The thread that steps the receiver puts it in order,
//! so nothing depends on the order in which the letters lie.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use core::{iter, mem};
use std::sync::Mutex;
use std::vec::Vec;

use super::id::{EntityId, narrow};
use super::parallel::lock;
use super::queue::Authored;

#[derive(Clone)]
pub struct Addressed<M> {
    pub to: EntityId,
    pub message: M,
}

pub type Letter<M> = Authored<Addressed<M>>;

impl<M> Letter<M> {
    /// The bit in the number of a letter that tells of a loss. Its author did not write it.
    pub const NOTICE: u32 = 1 << 31;

    pub fn is_notice(&self) -> bool {
        self.number & Self::NOTICE != 0
    }
}

/// What awaits one entity: the number of a letter plus one, and a flag for `apply`.
#[derive(Clone, Copy, Default)]
pub struct Mail(u32);

impl Mail {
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

/// Holds [`Mail`]. Threads fill different ones of the same array, and never one together.
#[derive(Default)]
pub struct Mailbox(AtomicU32);

impl Mailbox {
    #[inline(always)]
    pub fn get(&self) -> Mail {
        Mail(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, mail: Mail) {
        self.0.store(mail.0, Relaxed);
    }

    pub fn ask_for_apply(&mut self) {
        *self.0.get_mut() |= Mail::APPLY;
    }
}

/// The letters of the present frame.
pub struct Delivery<M> {
    pub letters: Vec<Letter<M>>,
    /// For each letter, the rest of its inbox.
    rest: Vec<Mailbox>,
    /// Lent to a thread that has to sort a long inbox.
    spares: Mutex<Vec<Vec<u32>>>,
}

impl<M> Delivery<M> {
    pub const fn new() -> Self {
        Self { letters: Vec::new(), rest: Vec::new(), spares: Mutex::new(Vec::new()) }
    }

    /// Takes `letters`, and leaves an empty buffer there.
    pub fn renew(&mut self, letters: &mut Vec<Letter<M>>) {
        assert!(letters.len() < Mail::APPLY as usize, "a step carries fewer than 2³¹ messages");
        self.letters.clear();
        mem::swap(&mut self.letters, letters);
        // The two buffers take turns, and should finish growing together.
        letters.reserve_exact(self.letters.capacity());
        if self.rest.len() < self.letters.len() {
            self.rest.resize_with(self.letters.capacity(), Mailbox::default);
        }
    }

    /// Adds a letter to an inbox, and returns whether that was empty.
    #[inline]
    pub fn link(&self, letter: usize, mailbox: &Mailbox) -> bool {
        let rest = mailbox.get();
        self.rest[letter].set(rest);
        mailbox.set(Mail(narrow(letter + 1)));
        rest.is_empty()
    }

    /// The letter of mail that is one letter and nothing else, as most is.
    #[inline]
    pub fn only_letter(&self, mail: Mail) -> Option<&Letter<M>> {
        // The flag for `apply` puts the number out of range.
        let number = mail.0.wrapping_sub(1) as usize;
        self.letters.get(number).filter(|_| self.rest[number].get().is_empty())
    }

    /// The numbers of an inbox's letters, in no fixed order.
    pub fn inbox(&self, mail: Mail) -> impl Iterator<Item = u32> {
        iter::successors(mail.letter(), |&letter| self.rest[letter as usize].get().letter())
    }

    /// Gives them to `read` in the order of reading.
    #[inline]
    pub fn read(&self, mail: Mail, read: impl FnMut(&u32)) {
        let (mut short, mut count, mut long) = ([0; 32], 0, None);
        let mut inbox = self.inbox(mail).peekable();
        for (place, letter) in short.iter_mut().zip(&mut inbox) {
            (*place, count) = (letter, count + 1);
        }
        let mut letters = &mut short[..count];
        if inbox.peek().is_some() {
            let long = long.insert(lock(&self.spares).pop().unwrap_or_default());
            long.clear();
            long.extend(letters.iter().copied().chain(inbox));
            letters = long;
        }
        letters.sort_unstable_by_key(|&letter| self.letters[letter as usize].order());
        letters.iter().for_each(read);
        if let Some(long) = long {
            lock(&self.spares).push(long);
        }
    }
}
