//! Tells senders and parents what came to nothing.

use std::vec::Vec;

use super::entity::Shared;
use super::id::{EntityId, narrow};
use super::letter::{Addressed, Letter};
use super::queue::Authored;
use super::report::Loss;

/// What a notice is about, in the order of reading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Earlier,
    Message,
    Spawn,
}

pub struct Losses<S: Shared> {
    notices: Vec<(Subject, Letter<S::Message>)>,
    /// The numbers of the delivered letters that are the owner's or are notices, and were lost.
    kept: Vec<(u32, Loss)>,
    /// The owner's lost letters of the last frame, in order.
    pub of_owner: Vec<(Letter<S::Message>, Loss)>,
}

impl<S: Shared> Losses<S> {
    pub const fn new() -> Self {
        Self { notices: Vec::new(), kept: Vec::new(), of_owner: Vec::new() }
    }

    pub fn shrink_to_fit(&mut self) {
        self.notices.shrink_to_fit();
        self.kept.shrink_to_fit();
        self.of_owner.shrink_to_fit();
    }

    /// Call it at most once for a letter.
    #[inline]
    pub fn message(&mut self, letters: &[Letter<S::Message>], number: u32, loss: Loss) {
        let letter = &letters[number as usize];
        match letter.author {
            // One that was rejected would be again.
            Some(_) if letter.is_notice() && loss != Loss::RolledBack => {}
            Some(sender) if !letter.is_notice() => {
                let Some(message) = S::undelivered(&letter.item.message, loss) else { return };
                let item = Addressed { to: sender, message };
                let notice = Authored { author: Some(letter.item.to), number: letter.number, item };
                self.notices.push((Subject::Message, notice));
            }
            _ => self.kept.push((number, loss)),
        }
    }

    pub fn spawn(&mut self, parent: EntityId, notice: Option<S::Message>) {
        if let Some(message) = notice {
            let (number, item) = (narrow(self.notices.len()), Addressed { to: parent, message });
            self.notices.push((Subject::Spawn, Authored { author: Some(parent), number, item }));
        }
    }

    /// Takes what is kept out of the `delivered` letters.
    pub fn keep(&mut self, delivered: &mut Vec<Letter<S::Message>>) {
        self.of_owner.clear();
        self.kept.sort_unstable_by_key(|&(number, _)| number);
        while let Some((number, loss)) = self.kept.pop() {
            let letter = delivered.swap_remove(number as usize);
            match letter.author {
                Some(_) => self.notices.push((Subject::Earlier, letter)),
                None => self.of_owner.push((letter, loss)),
            }
        }
        self.of_owner.sort_unstable_by_key(|(letter, _)| letter.number);
    }

    /// Adds the notices to `pending`. A parent that was rolled back has asked for no spawn.
    pub fn send(
        &mut self,
        pending: &mut Vec<Letter<S::Message>>,
        is_alive: impl Fn(EntityId) -> bool,
        is_undone: impl Fn(EntityId) -> bool,
    ) {
        self.notices.retain(|(subject, notice)| {
            is_alive(notice.item.to) && !(*subject == Subject::Spawn && is_undone(notice.item.to))
        });
        self.notices.sort_unstable_by_key(|(subject, it)| (it.item.to, *subject, it.number));
        let numbered = (Letter::<S::Message>::NOTICE..).zip(self.notices.drain(..));
        pending.extend(numbered.map(|(number, (_, notice))| Authored { number, ..notice }));
    }
}
