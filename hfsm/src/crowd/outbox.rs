//! What the entities that one thread steps ask for.

use core::any::Any;
use core::time::Duration;
use std::boxed::Box;
use std::vec::Vec;

use super::groups::Bins;
use super::id::EntityId;
use super::letter::Addressed;
use super::queue::Producer;
use super::report::{Limits, Loss};
use super::storage::Place;
use crate::Outcome;

/// The spawns of one kind, whatever it is.
pub trait Spawns: Send + Sync {
    fn mark(&mut self);
    fn undo(&mut self);
    fn flush(&mut self, limit: usize);
    fn as_any(&mut self) -> &mut dyn Any;
}

impl<T: Send + Sync + 'static> Spawns for Producer<T> {
    fn mark(&mut self) {
        self.mark();
    }

    fn undo(&mut self) {
        self.undo();
    }

    fn flush(&mut self, limit: usize) {
        self.flush(limit);
    }

    fn as_any(&mut self) -> &mut dyn Any {
        self
    }
}

/// What has happened to an entity, for the serial part of the frame.
pub enum Note {
    /// It is reactive, and has a letter.
    Woken(Place),
    /// The letter with this number came to nothing.
    Lost(u32, Loss),
    /// Its `apply` was undone.
    Unapplied,
    /// It may sleep for so long, or for ever.
    Sleeps(Option<Duration>),
    Died,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Death {
    Leaving,
    Silent,
}

// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub struct Outbox<M> {
    pub letters: Producer<Addressed<M>>,
    /// What the entity whose turn it is has asked for.
    pub death: Option<Death>,
    pub changes: Bins,
    pub limits: Limits,
    pub outcome: Outcome,
    pub rejected: usize,
    notes: Producer<Note>,
    spawns: Vec<Box<dyn Spawns>>,
    marked_death: Option<Death>,
    spawned_since_mark: bool,
}

impl<M> Outbox<M> {
    pub fn new(
        letters: Producer<Addressed<M>>,
        notes: Producer<Note>,
        spawns: Vec<Box<dyn Spawns>>,
    ) -> Self {
        Self {
            letters,
            death: None,
            changes: Bins::default(),
            limits: Limits::default(),
            outcome: Outcome::NONE,
            rejected: 0,
            notes,
            spawns,
            marked_death: None,
            spawned_since_mark: false,
        }
    }

    pub fn spawn<T: 'static>(&mut self, parent: EntityId, child: T) {
        self.spawned_since_mark = true;
        let found = self.spawns.iter_mut().find_map(|spawns| spawns.as_any().downcast_mut());
        let spawns: &mut Producer<T> = found.expect("`HasKind` admits only the world's kinds");
        spawns.push(parent, child, self.limits.spawns);
    }

    pub fn note(&mut self, id: EntityId, note: Note) {
        self.notes.push(id, note, usize::MAX);
    }

    /// Fixes the point that `undo` goes back to.
    pub fn mark(&mut self) {
        self.letters.mark();
        self.marked_death = self.death;
        if core::mem::take(&mut self.spawned_since_mark) {
            self.spawns.iter_mut().for_each(|spawns| spawns.mark());
        }
    }

    pub fn undo(&mut self) {
        self.letters.undo();
        self.death = self.marked_death;
        self.spawns.iter_mut().for_each(|spawns| spawns.undo());
    }

    /// Hands the letters, notes and spawns to their queues.
    pub fn flush(&mut self) {
        self.letters.flush(self.limits.messages);
        self.notes.flush(usize::MAX);
        self.spawns.iter_mut().for_each(|spawns| spawns.flush(self.limits.spawns));
    }
}
