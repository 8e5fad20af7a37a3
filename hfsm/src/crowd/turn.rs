//! Steps a batch of entities of one kind.

use core::mem;
use core::ops::Range;
use core::time::Duration;
use std::boxed::Box;

use super::alarms::Alarms;
use super::conflicts::Conflicts;
use super::entity::{Behaviour, Entity, Me, MessageOf, PublicOf, View};
use super::id::EntityId;
use super::key::Proposals;
use super::letter::{Delivery, Mail, Mailbox};
use super::outbox::{Death, Note, Outbox};
use super::report::Loss;
use crate::Outcome;

/// The most turns that are taken before the global constraints hear of them.
const RUN: usize = 256;

pub type LocalConstraint<E> = Box<dyn Fn(&E) -> bool + Send + Sync>;

/// A run of rows, of which one thread has the use.
pub struct Rows<'a, E: Entity> {
    /// The number of the first of them.
    pub first: usize,
    /// For a reactive kind, those that step.
    pub woken: Option<&'a [u32]>,
    pub ids: &'a [EntityId],
    pub data: &'a mut [E],
    pub machines: &'a mut [E::Machine],
    pub mailboxes: &'a [Mailbox],
    pub public: &'a [PublicOf<E>],
    pub proposed: &'a mut [PublicOf<E>],
    /// These three are the rows as their turns began, and empty unless the world has a global constraint.
    pub old_data: &'a mut [E],
    pub old_machines: &'a mut [E::Machine],
    pub old_mail: &'a mut [Mail],
}

impl<E: Entity> Rows<'_, E> {
    pub fn turns(&self) -> usize {
        self.woken.map_or(self.ids.len(), <[u32]>::len)
    }

    /// Splits off the rows that hold the next `size` entities to step.
    pub fn next_batch(&mut self, size: usize) -> Self {
        let woken = self.woken.as_mut().map(|rest| take_front(rest, size));
        let count =
            woken.and_then(<[u32]>::last).map_or(size, |&last| last as usize + 1 - self.first);
        let first = self.first;
        self.first = first.saturating_add(count);
        Self {
            first,
            woken,
            ids: take_front(&mut self.ids, count),
            mailboxes: take_front(&mut self.mailboxes, count),
            public: take_front(&mut self.public, count),
            data: take_front_mut(&mut self.data, count),
            machines: take_front_mut(&mut self.machines, count),
            proposed: take_front_mut(&mut self.proposed, count),
            old_data: take_front_mut(&mut self.old_data, count),
            old_machines: take_front_mut(&mut self.old_machines, count),
            old_mail: take_front_mut(&mut self.old_mail, count),
        }
    }

    /// Copies the rows that will step. Plain data is copied fastest many rows at a time.
    fn back_up(&mut self) {
        let (woken, first, count) = (self.woken, self.first, self.ids.len());
        let mut copy = |rows: Range<usize>| {
            self.old_data[rows.clone()].clone_from_slice(&self.data[rows.clone()]);
            self.old_machines[rows.clone()].clone_from_slice(&self.machines[rows.clone()]);
            self.old_mail[rows].fill(Mail::default());
        };
        let Some(woken) = woken else { return copy(0..count) };
        woken.iter().map(|&row| row as usize - first).for_each(|row| copy(row..row + 1));
    }
}

fn take_front<'a, T>(slice: &mut &'a [T], count: usize) -> &'a [T] {
    let front;
    (front, *slice) = slice.split_at(count.min(slice.len()));
    front
}

#[allow(clippy::mut_mut, reason = "it shortens the slice")]
fn take_front_mut<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (count, front) = (count.min(slice.len()), mem::take(slice));
    let (front, back) = front.split_at_mut(count);
    *slice = back;
    front
}

/// What all batches of a kind have in common.
pub struct Turns<'a, E: Entity> {
    pub view: &'a View<'a, E::Shared>,
    pub delivery: &'a Delivery<MessageOf<E>>,
    pub conflicts: &'a Conflicts<PublicOf<E>>,
    pub constraints: &'a [LocalConstraint<E>],
    pub alarms: &'a Alarms,
}

impl<E: Entity> Turns<'_, E> {
    pub fn take(&self, mut rows: Rows<'_, E>, outbox: &mut Outbox<MessageOf<E>>) {
        let take = match (self.constraints.is_empty(), self.conflicts.constraints() == 0) {
            (true, true) => Self::take_each::<false, false>,
            (true, false) => Self::take_each::<false, true>,
            (false, true) => Self::take_each::<true, false>,
            (false, false) => Self::take_each::<true, true>,
        };
        // A constraint's key is behind a pointer, so it gets the changes of a run of turns in one call.
        for _ in 0..rows.turns().div_ceil(RUN) {
            let mut run = rows.next_batch(RUN);
            take(self, &mut run, outbox);
            let Rows { first, woken, ids, public: before, proposed: after, .. } = run;
            let proposals = &Proposals { first, woken, ids, before, after };
            self.conflicts.propose(proposals, &mut outbox.changes);
        }
    }

    /// The parameters tell which kinds of constraint there are, so that a world pays for no others.
    fn take_each<const LOCAL: bool, const GLOBAL: bool>(
        &self,
        rows: &mut Rows<'_, E>,
        outbox: &mut Outbox<MessageOf<E>>,
    ) {
        if GLOBAL {
            rows.back_up();
        }
        // With one length, the loop checks no bounds.
        let Rows { first, ids, .. } = *rows;
        let (count, woken) = (ids.len(), rows.woken.unwrap_or_default());
        let (data, machines) = (&mut rows.data[..count], &mut rows.machines[..count]);
        let (public, proposed) = (&rows.public[..count], &mut rows.proposed[..count]);
        let mailboxes = &rows.mailboxes[..count];
        let view = self.view;

        #[allow(clippy::needless_range_loop, reason = "only a reactive kind has the list")]
        for turn in 0..if E::REACTIVE { woken.len() } else { count } {
            let row = if E::REACTIVE { woken[turn] as usize - first } else { turn };
            let (data, machine, mail) = (&mut data[row], &mut machines[row], mailboxes[row].get());
            // A `Me` that is passed out of line must be written to memory, so each call has its own.
            if !mail.is_empty() {
                mailboxes[row].set(Mail::default());
                if GLOBAL {
                    rows.old_mail[row] = mail;
                }
                let me = &mut Me { data, id: ids[row], sender: None, view, outbox };
                let outcome = self.read_mail::<LOCAL>(mail, machine, me);
                outbox.outcome |= outcome;
            }
            let me = &mut Me { data, id: ids[row], sender: None, view, outbox };
            let outcome = if E::REACTIVE {
                self.update_if_due::<LOCAL>(machine, me)
            } else {
                self.attempt::<LOCAL, _>(machine, me, Behaviour::update).0
            };
            outbox.outcome |= outcome;
            if outbox.death.is_some() {
                let me = &mut Me { data, id: ids[row], sender: None, view, outbox };
                self.die(machine, me, &public[row]);
                if GLOBAL {
                    // It has left its groups, and must join no other.
                    proposed[row].clone_from(&public[row]);
                }
                continue;
            }
            proposed[row] = data.public(machine);
        }
    }

    #[inline(never)]
    fn read_mail<const LOCAL: bool>(
        &self,
        mail: Mail,
        machine: &mut E::Machine,
        me: &mut Me<'_, E>,
    ) -> Outcome {
        match self.delivery.only_letter(mail).filter(|_| !LOCAL) {
            Some(letter) => {
                me.sender = letter.author;
                machine.react(&letter.item.message, me)
            }
            None => self.read_each::<LOCAL>(mail, machine, me),
        }
    }

    #[inline(never)]
    fn read_each<const LOCAL: bool>(
        &self,
        mail: Mail,
        machine: &mut E::Machine,
        me: &mut Me<'_, E>,
    ) -> Outcome {
        let mut outcome = Outcome::NONE;
        if mail.needs_apply() {
            let stands;
            (outcome, stands) = self.attempt::<LOCAL, _>(machine, me, Behaviour::apply);
            if E::REACTIVE && !stands {
                me.outbox.note(me.id, Note::Unapplied);
            }
        }
        self.delivery.read(mail, |&number| {
            let letter = &self.delivery.letters[number as usize];
            me.sender = letter.author;
            let (reacted, stands) = self.attempt::<LOCAL, _>(machine, me, |machine, me| {
                machine.react(&letter.item.message, me)
            });
            outcome |= reacted;
            if !stands {
                me.outbox.note(me.id, Note::Lost(number, Loss::Rejected));
            }
        });
        outcome
    }

    /// Ends a reactive entity's turn, and asks for its next.
    #[inline]
    fn update_if_due<const LOCAL: bool>(
        &self,
        machine: &mut E::Machine,
        me: &mut Me<'_, E>,
    ) -> Outcome {
        let (mut wait, mut outcome) =
            (self.attempt::<LOCAL, _>(machine, me, Behaviour::next_due).0, Outcome::NONE);
        if wait == Some(Duration::ZERO) {
            outcome = self.attempt::<LOCAL, _>(machine, me, Behaviour::update).0;
            wait = self.attempt::<LOCAL, _>(machine, me, Behaviour::next_due).0;
        }
        if wait.is_some() || self.alarms.is_set(me.id) {
            me.outbox.note(me.id, Note::Sleeps(wait));
        }
        outcome
    }

    /// It is then in no group, so nothing can roll it back, and its data need pass no test.
    #[cold]
    fn die(&self, machine: &mut E::Machine, me: &mut Me<'_, E>, public: &PublicOf<E>) {
        if me.outbox.death == Some(Death::Leaving) {
            machine.leave(me);
        }
        me.outbox.death = None;
        me.outbox.note(me.id, Note::Died);
        self.conflicts.withdraw(me.id, public, &mut me.outbox.changes);
    }

    /// Makes one call, and undoes it if it breaks a local constraint. Also returns whether it stands.
    #[inline(always)]
    fn attempt<'a, const LOCAL: bool, T>(
        &self,
        machine: &mut E::Machine,
        me: &mut Me<'a, E>,
        call: impl FnOnce(&mut E::Machine, &mut Me<'a, E>) -> T,
    ) -> (T, bool) {
        if !LOCAL {
            return (call(machine, me), true);
        }
        me.outbox.mark();
        let before = (me.data.clone(), machine.clone());
        let result = call(machine, me);
        let stands = self.constraints.iter().all(|holds| holds(me.data));
        if !stands {
            (*me.data, *machine) = before;
            me.outbox.undo();
            me.outbox.rejected += 1;
        }
        (result, stands)
    }
}
