//! The private half of a world, and the changes that its owner makes to it.

use core::any::type_name;
use core::{iter, mem};
use std::boxed::Box;
use std::vec::Vec;

use super::column::{AnyColumn, Aside, Birth, Column};
use super::conflicts::Conflicts;
use super::entity::{Entity, KindList, Roster, Shared};
use super::error::Error;
use super::grid::Grid;
use super::id::{EntityId, Vacancies};
use super::losses::Losses;
use super::outbox::{Note, Outbox};
use super::post::Post;
use super::queue::Queue;
use super::report::{Limits, StepReport};
use super::storage::{Place, Storage};
use super::visible::Visible;

/// It travels to the pool for a frame, while the [`Visible`] half stays readable.
pub struct Stage<S: Shared> {
    pub columns: Vec<Box<dyn AnyColumn<S>>>,
    pub post: Post<S::Message>,
    pub losses: Losses<S>,
    pub conflicts: Conflicts<S::Public>,
    pub grid: Grid<S::Public>,
    pub vacancies: Vacancies,
    /// False after a restore, until the sleepers have been asked.
    pub knows_alarms: bool,
    /// One for each thread.
    pub outboxes: Vec<Outbox<S::Message>>,
    pub notes: Queue<Note>,
    /// In the order of their ids.
    pub births: Vec<Birth<S::Public>>,
    pub deaths: Vec<EntityId>,
    /// That of the frame in flight, or of the next.
    pub report: StepReport,
    /// Kept for snapshots and checksums.
    #[cfg(feature = "serde")]
    pub scratch: std::sync::Mutex<Option<Scratch<S::Message>>>,
}

#[cfg(feature = "serde")]
pub struct Scratch<M> {
    /// That of the letters.
    pub order: Vec<u32>,
    /// Those of one behaviour.
    pub bytes: Vec<u8>,
    /// Nothing can be sent through a shared `Me`, but it needs one.
    pub outbox: Outbox<M>,
}

impl<S: Shared> Stage<S> {
    pub fn new(threads: usize) -> Self {
        let mut columns: Vec<Box<dyn AnyColumn<S>>> = Vec::new();
        S::Kinds::visit(&mut columns);
        let mut stage = Self {
            post: Post::new(columns.iter().map(|column| column.is_reactive())),
            losses: Losses::new(),
            conflicts: Conflicts::new(),
            grid: Grid::none(),
            vacancies: Vacancies::default(),
            knows_alarms: true,
            outboxes: Vec::new(),
            notes: Queue::new(),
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

    pub fn new_outbox(&self) -> Outbox<S::Message> {
        let spawns = self.columns.iter().map(|column| column.producer()).collect();
        Outbox::new(self.post.sent.producer(), self.notes.producer(), spawns)
    }

    pub fn empty_roster(&self) -> Roster<S> {
        Roster(Storage::new(self.columns.iter().map(|column| column.entity_type())))
    }

    /// Takes over the constraints and the positions of `old`. It runs none of the user's code.
    pub fn take_settings(&mut self, old: &mut Self) {
        for (new, old) in iter::zip(&mut self.columns, &mut old.columns) {
            new.take_constraints(old.as_any_mut());
        }
        self.conflicts.take_constraints(&mut old.conflicts);
        mem::swap(&mut self.grid, &mut old.grid);
    }

    /// Works out again all that follows from who is alive and what they show.
    pub fn start_over(&mut self, storage: &Storage<S::Public>) {
        let vacant = (0..).zip(&storage.slots).filter(|(_, slot)| slot.place == Place::NOWHERE);
        self.vacancies.set(storage.slots.len(), vacant.map(|(index, _)| index));
        self.conflicts.start_over(storage);
        self.grid.is_stale = true;
    }

    pub fn column<E: Entity>(&self) -> Result<&Column<E>, Error> {
        let found = self.columns.iter().find_map(|column| column.as_any().downcast_ref());
        found.ok_or(Error::UnknownKind(type_name::<E>()))
    }

    pub fn column_mut<E: Entity>(&mut self) -> Result<&mut Column<E>, Error> {
        let found = self.columns.iter_mut().find_map(|column| column.as_any_mut().downcast_mut());
        found.ok_or(Error::UnknownKind(type_name::<E>()))
    }

    /// Gives ids to the spawns that the outboxes have handed over, as far as there is room.
    pub fn admit_spawns(&mut self, storage: &Storage<S::Public>, limits: Limits) {
        let Self { births, vacancies, conflicts, .. } = self;
        let room = limits.entities.saturating_sub(storage.len());
        for column in &mut self.columns {
            column.collect(
                limits.spawns,
                &mut self.report,
                &mut self.losses,
                &mut |parent, public| {
                    let has_room = births.len() < room;
                    if has_room {
                        let id = storage.next_id(vacancies.take());
                        conflicts.set(id, None, Some(&public));
                        births.push(Birth { id, parent, public, is_dropped: false });
                    }
                    has_room
                },
            );
        }
    }

    /// Adds the admitted spawns, and sends the notices of all that was lost.
    pub fn add_births(&mut self, storage: &mut Storage<S::Public>) {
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
        for column in &mut self.columns {
            column.add_admitted(&mut births, storage, &mut self.losses);
        }
        let is_undone = |id| self.conflicts.is_undone(id);
        self.losses.send(&mut self.post.pending, |id| storage.place(id).is_ok(), is_undone);
    }

    /// Removes a living entity between frames. What it spawns as it leaves joins at once.
    pub fn despawn(
        &mut self,
        (id, place): (EntityId, Place),
        leaves: bool,
        visible: &mut Visible<S>,
        limits: Limits,
    ) {
        if leaves {
            let outbox = &mut self.outboxes[0];
            outbox.limits = limits;
            self.columns[place.kind()]
                .leave(place.row(), &mut Aside { view: visible.view(&self.grid), outbox });
            outbox.flush();
            let lost = self.post.add_late(limits.messages);
            self.report.messages_over_limit = self.report.messages_over_limit.saturating_add(lost);
        }
        let storage = &mut visible.roster.0;
        self.conflicts.set(id, Some(storage.public(place)), None);
        self.vacancies.give_back(id.index);
        self.remove(id, storage);
        self.admit_spawns(storage, limits);
        self.add_births(storage);
    }

    /// Removes a living entity that is in no group, and whose index has been given back.
    pub fn remove(&mut self, id: EntityId, storage: &mut Storage<S::Public>) {
        let place = storage.swap_remove(id);
        self.columns[place.kind()].swap_remove(id, place.row());
    }

    pub fn shrink_to_fit(&mut self, storage: &mut Storage<S::Public>) {
        for (column, list) in iter::zip(&mut self.columns, &mut storage.lists) {
            column.shrink_to_fit();
            list.ids.shrink_to_fit();
            list.public.shrink_to_fit();
        }
        self.post.shrink_to_fit();
        self.conflicts.shrink_to_fit();
        self.notes.shrink_to_fit();
        self.grid.clear();
        self.losses.shrink_to_fit();
        (self.births, self.deaths) = Default::default();
        #[cfg(feature = "serde")]
        drop(mem::take(&mut self.scratch));
    }
}
