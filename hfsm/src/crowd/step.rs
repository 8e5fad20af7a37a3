//! The phases of a frame, in their order.

use core::{iter, mem};

use rayon::slice::ParallelSliceMut;

use super::column::{Aside, Round};
use super::entity::{Shared, View};
use super::id::{EntityId, narrow};
use super::neighbours::Neighbours;
use super::outbox::{Note, Outbox};
use super::parallel;
use super::report::{Limits, Loss, StepReport};
use super::stage::Stage;
use super::storage::{Place, Storage};
use super::table::Candidate;
use super::visible::Visible;

/// The settings of one frame.
#[derive(Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    pub batch: usize,
    /// More than one only inside the pool.
    pub threads: usize,
}

impl<S: Shared> Stage<S> {
    /// Wakes the sleepers that are due, and returns a bound on the frame's work.
    pub fn prepare(&mut self, visible: &Visible<S>) -> usize {
        let (storage, asks_all) = (&visible.roster.0, !mem::replace(&mut self.knows_alarms, true));
        let aside = &mut Aside { view: visible.view(&self.grid), outbox: &mut self.outboxes[0] };
        for ((column, kind), list) in
            self.columns.iter_mut().zip(&mut self.post.kinds).zip(&storage.lists)
        {
            let Some(woken) = &mut kind.woken else { continue };
            if asks_all {
                (0..list.ids.len()).for_each(|row| column.set_alarm(row, aside));
            }
            column.ring(woken, aside);
        }
        match self.post.workload(storage) {
            0 => 0,
            calls => calls.max(self.grid.workload(storage)),
        }
    }

    /// Does all of a frame that leaves the visible half alone.
    pub fn run(&mut self, visible: &Visible<S>, settings: Settings) {
        let (storage, Settings { limits, batch, threads }) = (&visible.roster.0, settings);
        for outbox in &mut self.outboxes {
            outbox.limits = limits;
            outbox.changes.provide_for(self.conflicts.constraints());
        }
        if self.post.workload(storage) > 0 {
            self.grid.refresh(storage, threads, batch);
            self.grid.is_stale = true;
        }
        self.deliver(storage, settings);
        self.take_turns(visible, settings);
        let lost = self.post.sent.swap(&mut self.post.pending, limits.messages);
        self.report.messages_over_limit = self.report.messages_over_limit.saturating_add(lost);
        self.admit_spawns(storage, limits);
        if self.conflicts.constraints() > 0 {
            self.judge(storage, threads);
        }
        self.read_notes(storage);
        self.roll_back(visible);
        self.post.waking.sort_unstable();
        self.losses.keep(&mut self.post.delivery.letters);
    }

    fn deliver(&mut self, storage: &Storage<S::Public>, Settings { batch, threads, .. }: Settings) {
        self.post.deliver(storage, &mut self.outboxes[..threads], batch);
        self.outboxes[..threads].iter_mut().for_each(Outbox::flush);
        self.read_notes(storage);
        self.report.delivered = self.post.delivery.letters.len() - self.report.undeliverable;
        for woken in self.post.kinds.iter_mut().filter_map(|kind| kind.woken.as_mut()) {
            if threads > 1 {
                woken.par_sort_unstable();
            } else {
                woken.sort_unstable();
            }
            woken.dedup();
        }
    }

    fn take_turns(&mut self, visible: &Visible<S>, Settings { batch, threads, .. }: Settings) {
        let neighbours = Neighbours::indexed(&self.grid, &visible.roster.0);
        let view = &View { neighbours, ..visible.view(&self.grid) };
        let round =
            Round { view, delivery: &self.post.delivery, conflicts: &self.conflicts, batch };
        let outboxes = &mut self.outboxes[..threads];
        for (column, mailboxes) in iter::zip(&mut self.columns, &self.post.kinds) {
            column.step(&round, mailboxes, outboxes);
        }
        if self.conflicts.constraints() > 0 {
            parallel::for_each(threads, outboxes.iter_mut(), |it| {
                self.conflicts.empty(&mut it.changes);
            });
        }
        for outbox in outboxes {
            outbox.flush();
            self.report.outcome |= mem::take(&mut outbox.outcome);
            self.report.rejected += mem::take(&mut outbox.rejected);
        }
    }

    /// Nothing that comes of them depends on their order. A rollback voids those of the entity's turn.
    fn read_notes(&mut self, storage: &Storage<S::Public>) {
        let Self { post, report, conflicts, .. } = self;
        self.notes.drain(usize::MAX, |note| {
            let id: EntityId = note.author.expect("the owner leaves no notes");
            match note.item {
                _ if conflicts.is_undone(id) => {}
                Note::Woken(place) => post.kinds[place.kind()]
                    .woken
                    .iter_mut()
                    .for_each(|it| it.push(narrow(place.row()))),
                Note::Lost(letter, loss) => {
                    report.undeliverable += usize::from(loss == Loss::Dead);
                    self.losses.message(&post.delivery.letters, letter, loss);
                }
                Note::Unapplied => post.waking.push(id),
                Note::Sleeps(wait) => {
                    self.columns[storage.slots[id.index()].place.kind()].alarms().set(id, wait);
                }
                Note::Died => self.deaths.push(id),
            }
        });
    }

    fn judge(&mut self, storage: &Storage<S::Public>, threads: usize) {
        let Self { births, columns, post, .. } = self;
        let find = |index: u32| {
            let slot =
                storage.slots.get(index as usize).filter(|slot| slot.place != Place::NOWHERE);
            let Some(slot) = slot else {
                let birth = &births[births.partition_point(|birth| birth.id.index < index)];
                return Candidate {
                    id: birth.id,
                    before: None,
                    after: &birth.public,
                    can_roll_back: true,
                };
            };
            let (place, before) = (slot.place, storage.public(slot.place));
            let woken = post.kinds[place.kind()].woken.as_ref();
            let stepped =
                woken.is_none_or(|woken| woken.binary_search(&narrow(place.row())).is_ok());
            let after =
                if stepped { &columns[place.kind()].proposed()[place.row()] } else { before };
            let id = EntityId { index, generation: slot.generation };
            Candidate { id, before: Some(before), after, can_roll_back: stepped }
        };
        let indices = storage.slots.len() + births.len();
        let families = births.iter().map(|birth| (birth.parent, birth.id));
        self.report.violations = self.conflicts.judge((indices, threads), families, &find);
    }

    fn roll_back(&mut self, visible: &Visible<S>) {
        let Self { conflicts, report, post, .. } = self;
        if conflicts.undone.is_empty() {
            return;
        }
        let storage = &visible.roster.0;
        let aside = &mut Aside { view: visible.view(&self.grid), outbox: &mut self.outboxes[0] };
        for &id in &conflicts.undone {
            let Ok(place) = storage.place(id) else { continue };
            let column = &mut self.columns[place.kind()];
            let mail = column.roll_back(place.row(), storage.public(place));
            report.rolled_back += 1;
            for letter in post.delivery.inbox(mail) {
                report.discarded += 1;
                self.losses.message(&post.delivery.letters, letter, Loss::RolledBack);
            }
            // An active entity's next update does both.
            if column.is_reactive() {
                post.waking.extend(mail.needs_apply().then_some(id));
                column.set_alarm(place.row(), aside);
            }
        }
        post.pending.retain(|letter| !letter.author.is_some_and(|id| conflicts.is_undone(id)));
        self.births.iter_mut().for_each(|birth| birth.is_dropped = conflicts.is_undone(birth.id));
    }

    /// Makes the frame that `run` prepared visible. The threads have written the new public state, so only
    /// deaths, spawns and reactive turns cost anything here.
    pub fn commit(&mut self, visible: &mut Visible<S>) -> StepReport {
        let storage = &mut visible.roster.0;
        for ((column, kind), list) in
            self.columns.iter_mut().zip(&mut self.post.kinds).zip(&mut storage.lists)
        {
            column.publish(kind.woken.as_deref(), list);
            kind.woken.iter_mut().for_each(std::vec::Vec::clear);
        }
        self.report.died = self.deaths.len();
        self.deaths.sort_unstable_by_key(|id| id.index);
        // Their heap takes them fastest in rising order.
        self.deaths.iter().for_each(|id| self.vacancies.give_back(id.index));
        while let Some(id) = self.deaths.pop() {
            self.remove(id, storage);
        }
        self.add_births(storage);
        self.conflicts.end_step();
        visible.steps = visible.steps.wrapping_add(1);
        mem::take(&mut self.report)
    }
}
