//! What the entities that one thread steps ask for.

use core::any::Any;
use std::boxed::Box;
use std::vec::Vec;

use super::capped::Capped;
use super::post::Letter;
use super::{Entity, EntityId, Limits, Shared};
use crate::Outcome;

/// The entities of one kind that wait to be spawned.
pub type Nursery<E> = Capped<(E, <E as Entity>::Machine)>;

pub trait AnyNursery: Send + Sync {
    fn mark(&mut self);
    fn undo(&mut self);
    fn as_any(&mut self) -> &mut dyn Any;
}

impl<T: Send + Sync + 'static> AnyNursery for Capped<T> {
    fn mark(&mut self) {
        self.mark();
    }

    fn undo(&mut self) {
        self.undo();
    }

    fn as_any(&mut self) -> &mut dyn Any {
        self
    }
}

// Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub struct Outbox<S: Shared> {
    pub letters: Capped<Letter<S::Message>>,
    pub deaths: Vec<EntityId>,
    nurseries: Vec<Box<dyn AnyNursery>>,
    pub limits: Limits,
    pub outcome: Outcome,
    pub rejected: usize,
    /// Room for sorting one inbox.
    pub inbox: Vec<u32>,
    marked_deaths: usize,
    spawned_since_mark: bool,
}

impl<S: Shared> Outbox<S> {
    pub fn new(nurseries: Vec<Box<dyn AnyNursery>>) -> Self {
        Self {
            letters: Capped::new(),
            deaths: Vec::new(),
            nurseries,
            limits: Limits::default(),
            outcome: Outcome::NONE,
            rejected: 0,
            inbox: Vec::new(),
            marked_deaths: 0,
            spawned_since_mark: false,
        }
    }

    pub fn nursery<E: Entity>(&mut self) -> &mut Nursery<E> {
        self.spawned_since_mark = true;
        let found = self.nurseries.iter_mut().find_map(|nursery| nursery.as_any().downcast_mut());
        found.expect("`HasKind` admits only the world's kinds")
    }

    /// Fixes the point that `undo` goes back to.
    pub fn mark(&mut self) {
        self.letters.mark();
        self.marked_deaths = self.deaths.len();
        if core::mem::take(&mut self.spawned_since_mark) {
            self.nurseries.iter_mut().for_each(|nursery| nursery.mark());
        }
    }

    pub fn undo(&mut self) {
        self.letters.undo();
        self.deaths.truncate(self.marked_deaths);
        self.nurseries.iter_mut().for_each(|nursery| nursery.undo());
    }
}
