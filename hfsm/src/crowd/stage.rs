//! All that a step changes, and the order in which it does so.

use core::any::type_name;
use core::{iter, mem};
use std::boxed::Box;
use std::vec::Vec;

use super::column::{AnyColumn, Birth, Column, Shift};
use super::id::{Vacancies, narrow};
use super::kinds::Columns;
use super::outbox::Outbox;
use super::post::Post;
use super::referee::Referee;
use super::roster::{Frame, Place};
use super::{Entity, EntityId, Error, Limits, Roster, Shared, StepReport};

/// The private half of a world. It travels to the pool for a step, while the [`Frame`] stays readable.
pub struct Stage<S: Shared> {
    pub columns: Vec<Box<dyn AnyColumn<S>>>,
    pub post: Post<S>,
    pub referee: Referee<S>,
    pub vacancies: Vacancies,
    /// One for each thread.
    outboxes: Vec<Outbox<S>>,
    births: Vec<Birth<S::Public>>,
    deaths: Vec<EntityId>,
    report: StepReport,
    /// Kept for snapshots and checksums: the order of the letters, and the bytes of one behaviour.
    #[cfg(feature = "serde")]
    pub scratch: std::sync::Mutex<(Vec<u32>, Vec<u8>)>,
}

/// The settings of one step.
#[derive(Clone, Copy)]
pub struct Orders {
    pub limits: Limits,
    pub batch: usize,
    /// More than one only inside the pool.
    pub threads: usize,
}

impl<S: Shared> Stage<S> {
    pub fn new(threads: usize) -> Self {
        let columns = S::Kinds::columns();
        let mut stage = Self {
            post: Post::new(columns.iter().map(|column| column.is_reactive())),
            referee: Referee::new(),
            vacancies: Vacancies::default(),
            outboxes: Vec::new(),
            births: Vec::new(),
            deaths: Vec::new(),
            report: StepReport::default(),
            #[cfg(feature = "serde")]
            scratch: std::sync::Mutex::default(),
            columns,
        };
        stage.outboxes = (0..threads).map(|_| stage.new_outbox()).collect();
        stage
    }

    pub fn new_outbox(&self) -> Outbox<S> {
        Outbox::new(self.columns.iter().map(|column| column.new_nursery()).collect())
    }

    pub fn empty_roster(&self) -> Roster<S> {
        Roster::new(self.columns.iter().map(|column| column.entity_type()))
    }

    /// Takes over the constraints of `old`, for the entities of `roster`.
    pub fn take_constraints(&mut self, old: &mut Self, roster: &Roster<S>) {
        for (new, old) in iter::zip(&mut self.columns, &mut old.columns) {
            new.take_constraints(old.as_any_mut());
        }
        self.referee.take_constraints(&mut old.referee, roster);
    }

    pub fn find_vacancies(&mut self, roster: &Roster<S>) {
        let vacant = (0..).zip(&roster.slots).filter(|(_, slot)| slot.place == Place::NOWHERE);
        self.vacancies.set(roster.slots.len(), vacant.map(|(index, _)| index));
    }

    pub fn column<E: Entity>(&self) -> Result<&Column<E>, Error> {
        let found = self.columns.iter().find_map(|column| column.as_any().downcast_ref());
        found.ok_or(Error::UnknownKind(type_name::<E>()))
    }

    pub fn column_mut<E: Entity>(&mut self) -> Result<&mut Column<E>, Error> {
        let found = self.columns.iter_mut().find_map(|column| column.as_any_mut().downcast_mut());
        found.ok_or(Error::UnknownKind(type_name::<E>()))
    }

    /// Does all of a step that leaves the frame alone.
    pub fn run(&mut self, frame: &Frame<S>, Orders { limits, batch, threads }: Orders) {
        self.report = StepReport::default();
        self.post.deliver(&frame.roster, &mut self.report);
        self.outboxes.iter_mut().for_each(|outbox| outbox.limits = limits);
        let saves = !self.referee.is_idle();
        let shift = Shift { frame, delivery: &self.post.delivery, batch, saves };
        for (column, street) in iter::zip(&mut self.columns, &mut self.post.streets) {
            column.step(&shift, street, &mut self.outboxes[..threads]);
        }
        self.collect(&frame.roster, limits);
        if saves {
            self.judge(&frame.roster);
            self.roll_back(&frame.roster);
        }
    }

    /// Empties the outboxes. Nothing that comes out depends on which thread stepped whom.
    fn collect(&mut self, roster: &Roster<S>, limits: Limits) {
        let Self { outboxes, births, deaths, report, vacancies, .. } = self;
        self.post.collect(outboxes, limits.messages, report);
        for outbox in &mut *outboxes {
            report.outcome |= mem::take(&mut outbox.outcome);
            report.rejected += mem::take(&mut outbox.rejected);
            deaths.append(&mut outbox.deaths);
        }
        for outbox in &mut *outboxes {
            outbox.deaths.reserve(deaths.len());
        }
        deaths.sort_unstable();

        let room = limits.entities.saturating_sub(roster.len());
        for column in &mut self.columns {
            column.collect(outboxes, report, &mut |parent, public| {
                let has_room = births.len() < room;
                if has_room {
                    let id = roster.next_id(vacancies.take());
                    births.push(Birth { id, parent, public, is_dropped: false });
                }
                has_room
            });
        }
    }

    fn judge(&mut self, roster: &Roster<S>) {
        let Self { referee, post: Post { streets, .. }, .. } = self;
        for ((column, street), list) in self.columns.iter().zip(&*streets).zip(&roster.lists) {
            let proposed = column.proposed();
            let propose = |row: usize| {
                if proposed[row] != list.public[row] {
                    referee.set(list.ids[row], Some(&proposed[row]));
                }
            };
            match &street.woken {
                Some(woken) => woken.iter().map(|&row| row as usize).for_each(propose),
                None => (0..proposed.len()).for_each(propose),
            }
        }
        self.deaths.iter().for_each(|&id| referee.set(id, None));
        self.births.iter().for_each(|birth| referee.set(birth.id, Some(&birth.public)));

        self.report.violations = referee.judge(roster, &self.births, &|id| {
            roster.place(id).is_ok_and(|place| {
                let woken = streets[place.kind()].woken.as_ref();
                woken.is_none_or(|woken| woken.binary_search(&narrow(place.row())).is_ok())
            })
        });
    }

    fn roll_back(&mut self, roster: &Roster<S>) {
        let Self { referee, report, post, .. } = self;
        if referee.undone.is_empty() {
            return;
        }
        for place in referee.undone.iter().filter_map(|&id| roster.place(id).ok()) {
            let public = &roster.lists[place.kind()].public[place.row()];
            self.columns[place.kind()].roll_back(place.row(), public);
            report.rolled_back += 1;
        }
        let receivers = post.delivery.letters.iter().map(|letter| letter.item.to);
        report.discarded =
            receivers.filter(|&to| referee.is_undone(to) && roster.contains(to)).count();
        post.pending.items.retain(|letter| !letter.author.is_some_and(|id| referee.is_undone(id)));
        self.deaths.retain(|&id| !referee.is_undone(id));
        self.births.iter_mut().for_each(|birth| birth.is_dropped = referee.is_undone(birth.id));
    }

    /// Makes the step that `run` prepared visible.
    pub fn commit(&mut self, frame: &mut Frame<S>) -> StepReport {
        let roster = &mut frame.roster;
        for ((column, street), list) in
            self.columns.iter_mut().zip(&self.post.streets).zip(&mut roster.lists)
        {
            column.publish(street, list);
        }
        self.report.died = self.deaths.len();
        while let Some(id) = self.deaths.pop() {
            self.remove(id, roster);
        }
        for birth in &self.births {
            if birth.is_dropped {
                self.vacancies.give_back(birth.id.index);
                self.report.dropped_spawns += 1;
            } else {
                self.post.waking.push(birth.id);
                self.report.spawned += 1;
            }
        }
        let mut births = self.births.drain(..);
        self.columns.iter_mut().for_each(|column| column.add_newborn(&mut births, roster));
        frame.steps = frame.steps.wrapping_add(1);
        self.report
    }

    /// Removes a living entity. The referee must have been told.
    pub fn remove(&mut self, id: EntityId, roster: &mut Roster<S>) {
        let place = roster.swap_remove(id);
        self.vacancies.give_back(id.index);
        self.columns[place.kind()].swap_remove(place.row());
    }
}
