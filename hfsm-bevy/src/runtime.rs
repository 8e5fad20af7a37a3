//! What the plugin knows of one type of machine.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use bevy_ecs::entity::{EntityHashMap, EntityIndexSet};
use bevy_ecs::prelude::*;

use crate::behaviour::Behaviour;
use crate::clock::{Clock, Clocks};
use crate::journal::Journal;
use crate::lock::lock;
use crate::me::Me;
use crate::wakes::Wakes;

/// Calls change it only behind locks, so that a game's systems do not conflict over it.
#[derive(Resource)]
pub struct Runtime<M: Behaviour> {
    pub clock: Clock,
    /// `None` if nothing watches the machines.
    pub journal: Option<Arc<Journal<M>>>,
    /// `None` if the machines step all together.
    pub wakes: Option<Mutex<Wakes>>,
    pub agenda: Mutex<Agenda<M>>,
    /// Whether the agenda may have a restorer, which spares other calls its lock.
    pub restores: AtomicBool,
}

/// Restores a machine from a saved game.
pub type Restorer<M> = Box<dyn FnOnce(&mut M, &mut Me<'_, <M as Behaviour>::Needs>) + Send>;

pub struct Agenda<M: Behaviour> {
    /// The entities that could not start at insertion.
    pub unstarted: EntityIndexSet,
    /// These come before any other call of their machines.
    restorers: EntityHashMap<Restorer<M>>,
    /// The entity whose machine is being taken to another, as it is.
    pub moving: Option<Entity>,
}

impl<M: Behaviour> Default for Agenda<M> {
    fn default() -> Self {
        let (unstarted, restorers, moving) = Default::default();
        Self { unstarted, restorers, moving }
    }
}

impl<M: Behaviour> Runtime<M> {
    pub fn agenda(&self) -> MutexGuard<'_, Agenda<M>> {
        lock(&self.agenda)
    }

    #[cfg(feature = "serde")]
    pub fn add_restorer(&self, entity: Entity, restorer: Restorer<M>) {
        let mut agenda = self.agenda();
        agenda.restorers.insert(entity, restorer);
        self.restores.store(true, Relaxed);
    }

    #[inline]
    pub fn take_restorer(&self, entity: Entity) -> Option<Restorer<M>> {
        let mut agenda = self.restores.load(Relaxed).then(|| self.agenda())?;
        let restorer = agenda.restorers.remove(&entity);
        self.restores.store(!agenda.restorers.is_empty(), Relaxed);
        restorer
    }

    pub fn wakes(&self) -> Option<MutexGuard<'_, Wakes>> {
        self.wakes.as_ref().map(lock)
    }

    #[inline]
    pub fn is_recording(&self) -> bool {
        self.journal.as_ref().is_some_and(|journal| journal.watch.moves > 0)
    }
}

pub fn read_clock<M: Behaviour>(mut runtime: ResMut<Runtime<M>>, clocks: Clocks<'_>) {
    runtime.clock.read(clocks);
}
