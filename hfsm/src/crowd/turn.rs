//! Steps a batch of entities of one kind.

use core::mem;
use std::boxed::Box;

use super::capped::Signed;
use super::outbox::Outbox;
use super::post::{Delivery, Mailbox};
use super::roster::Frame;
use super::{Behaviour, Entity, EntityId, Me, MessageOf, PublicOf};
use crate::Outcome;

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
    pub mailboxes: &'a mut [Mailbox],
    pub proposed: &'a mut [PublicOf<E>],
    /// Empty unless the world has a global constraint.
    pub saved: &'a mut [Option<(E, E::Machine)>],
}

impl<E: Entity> Rows<'_, E> {
    /// Splits off the rows that hold the next `size` entities to step.
    pub fn next_batch(&mut self, size: usize) -> Option<Self> {
        let (count, woken) = match &mut self.woken {
            None => (size.min(self.ids.len()), None),
            Some(rest) => {
                let woken;
                (woken, *rest) = rest.split_at(size.min(rest.len()));
                (*woken.last()? as usize + 1 - self.first, Some(woken))
            }
        };
        let (first, ids) = (self.first, &self.ids[..count]);
        (self.first, self.ids) = (first + count, &self.ids[count..]);
        (count > 0).then(|| Self {
            first,
            woken,
            ids,
            data: split_front(&mut self.data, count),
            machines: split_front(&mut self.machines, count),
            mailboxes: split_front(&mut self.mailboxes, count),
            proposed: split_front(&mut self.proposed, count),
            saved: split_front(&mut self.saved, count),
        })
    }
}

#[allow(clippy::mut_mut, reason = "it shortens the slice")]
fn split_front<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (count, front) = (count.min(slice.len()), mem::take(slice));
    let (front, back) = front.split_at_mut(count);
    *slice = back;
    front
}

/// What all batches of a kind have in common.
pub struct Turns<'a, E: Entity> {
    pub frame: &'a Frame<E::Shared>,
    pub delivery: &'a Delivery<MessageOf<E>>,
    pub constraints: &'a [LocalConstraint<E>],
}

impl<E: Entity> Turns<'_, E> {
    pub fn take(&self, rows: Rows<'_, E>, outbox: &mut Outbox<E::Shared>) {
        let count = rows.ids.len();
        let outcome = match rows.woken {
            Some(woken) => {
                let first = rows.first;
                self.take_each(woken.iter().map(|&row| row as usize - first), rows, outbox)
            }
            None if self.constraints.is_empty() && rows.saved.is_empty() => {
                self.take_unconstrained(rows, outbox)
            }
            None => self.take_each(0..count, rows, outbox),
        };
        outbox.outcome |= outcome;
    }

    /// The same as `take_each`, for active entities that nothing can undo.
    #[inline(never)]
    fn take_unconstrained(&self, rows: Rows<'_, E>, outbox: &mut Outbox<E::Shared>) -> Outcome {
        let (frame, mut outcome) = (self.frame, Outcome::NONE);
        let entities = rows.data.iter_mut().zip(rows.machines).zip(rows.ids);
        for (((data, machine), &id), (mailbox, proposed)) in
            entities.zip(rows.mailboxes.iter_mut().zip(rows.proposed))
        {
            // A `Me` that is passed out of line must be written to memory, so each call has its own.
            if !mailbox.is_empty() {
                let mailbox = mem::take(mailbox);
                outcome |= if let Some(Signed { author, item, .. }) =
                    self.delivery.only_letter(mailbox)
                {
                    machine
                        .react(&item.message, &mut Me { data, id, sender: *author, frame, outbox })
                } else {
                    self.read_mail(
                        mailbox,
                        machine,
                        &mut Me { data, id, sender: None, frame, outbox },
                    )
                };
            }
            outcome |= machine.update(&mut Me { data, id, sender: None, frame, outbox });
            *proposed = data.public(machine);
        }
        outcome
    }

    fn take_each(
        &self,
        chosen: impl Iterator<Item = usize>,
        rows: Rows<'_, E>,
        outbox: &mut Outbox<E::Shared>,
    ) -> Outcome {
        let Rows { ids, data, machines, mailboxes, proposed, saved, .. } = rows;
        let mut outcome = Outcome::NONE;
        for row in chosen {
            let (data, machine) = (&mut data[row], &mut machines[row]);
            if let Some(saved) = saved.get_mut(row) {
                *saved = Some((data.clone(), machine.clone()));
            }
            let mut me = Me { data, id: ids[row], sender: None, frame: self.frame, outbox };
            if !mailboxes[row].is_empty() {
                outcome |= self.read_mail(mem::take(&mut mailboxes[row]), machine, &mut me);
            }
            if !E::REACTIVE {
                outcome |= self.attempt(machine, &mut me, Behaviour::update);
            }
            proposed[row] = data.public(machine);
        }
        outcome
    }

    #[inline(never)]
    fn read_mail(&self, mailbox: Mailbox, machine: &mut E::Machine, me: &mut Me<'_, E>) -> Outcome {
        let mut outcome = Outcome::NONE;
        if mailbox.needs_apply() {
            outcome |= self.attempt(machine, me, Behaviour::apply);
        }
        self.delivery.list(mailbox, &mut me.outbox.inbox);
        for position in 0..me.outbox.inbox.len() {
            let letter = &self.delivery.letters[me.outbox.inbox[position] as usize];
            me.sender = letter.author;
            outcome |=
                self.attempt(machine, me, |machine, me| machine.react(&letter.item.message, me));
        }
        me.outbox.inbox.clear();
        me.sender = None;
        outcome
    }

    /// Makes one call, and undoes it if it breaks a local constraint.
    #[inline(always)]
    fn attempt<'a>(
        &self,
        machine: &mut E::Machine,
        me: &mut Me<'a, E>,
        call: impl FnOnce(&mut E::Machine, &mut Me<'a, E>) -> Outcome,
    ) -> Outcome {
        if self.constraints.is_empty() {
            return call(machine, me);
        }
        me.outbox.mark();
        let before = (me.data.clone(), machine.clone());
        let outcome = call(machine, me);
        if !self.constraints.iter().all(|holds| holds(me.data)) {
            (*me.data, *machine) = before;
            me.outbox.undo();
            me.outbox.rejected += 1;
        }
        outcome
    }
}
