//! The system that steps machines when their cadence says so.

use std::fmt;
use std::time::Duration;

use bevy_ecs::entity::{EntityHashSet, EntityIndexMap, EntityIndexSet};
use bevy_ecs::prelude::*;
use hfsm::Cadence;

use crate::{Behaviour, Machines, Problem, ProblemKind};

pub type StepAll<M> = fn(&mut Machines<'_, '_, M>);

/// A resource that decides when the machines `M` step.
#[derive(Resource)]
pub struct MachineStepping<M: Behaviour> {
    cadence: Cadence,
    /// The entities that an event has made due, each with its own delay.
    woken: EntityIndexMap<Cadence>,
    /// The entities that could not enter at insertion, and may not have since.
    unentered: EntityIndexSet,
    /// The cadence as it was before any step or trigger.
    fresh: Cadence,
    step_all: StepAll<M>,
}

impl<M: Behaviour> MachineStepping<M> {
    pub(crate) fn new(cadence: Cadence, step_all: StepAll<M>) -> Self {
        let (woken, unentered) = Default::default();
        Self { cadence, woken, unentered, fresh: cadence, step_all }
    }

    /// Makes all of them step when their schedule next runs, whatever the cadence.
    pub fn trigger(&mut self) {
        self.cadence.trigger();
    }

    pub(crate) fn note_event(&mut self, entity: Entity, now: Duration) {
        let mut cadence = self.fresh;
        cadence.event(now);
        if cadence != self.fresh {
            self.woken.entry(entity).or_insert(cadence);
        }
    }

    pub(crate) fn note_unentered(&mut self, entity: Entity) {
        self.unentered.insert(entity);
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        self.woken.swap_remove(&entity);
        self.unentered.swap_remove(&entity);
    }
}

impl<M: Behaviour> fmt::Debug for MachineStepping<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MachineStepping").field("cadence", &self.cadence).finish_non_exhaustive()
    }
}

pub fn step<M: Behaviour>(
    mut machines: Machines<M>,
    mut stepping: ResMut<MachineStepping<M>>,
    mut stalled: Local<EntityHashSet>,
) {
    report_stalled(&mut machines, &mut stalled);
    let (phase, now) = (stepping.cadence.phase(), machines.now());
    if stepping.cadence.due(phase, now) {
        stepping.woken.retain(|&entity, _| !machines.can_call(entity));
        // A step enters the machine if need be.
        (stepping.step_all)(&mut machines);
        return;
    }
    stepping.unentered.retain(|&entity| machines.drive(entity, M::start_if_new).is_err());
    // One that cannot step stays due, since a synchronous chart has yet to take its events.
    stepping.woken.retain(|&entity, cadence| {
        let is_due = machines.can_call(entity) && cadence.due(phase, now);
        !is_due || machines.drive(entity, M::step).is_err()
    });
}

/// Reports each machine that cannot step, once for as long as that lasts.
fn report_stalled<M: Behaviour>(machines: &mut Machines<M>, stalled: &mut EntityHashSet) {
    let has_resources = machines.resources.is_some();
    // These counts look at archetypes, not at entities.
    if has_resources && machines.ready.count() == machines.all.count() {
        stalled.clear();
        return;
    }
    let now_stalled: Vec<_> =
        machines.all.iter().filter(|&entity| !machines.can_call(entity)).collect();
    let kind =
        if has_resources { ProblemKind::MissingComponent } else { ProblemKind::MissingResource };
    for &entity in now_stalled.iter().filter(|&entity| !stalled.contains(entity)) {
        machines.report(Problem::lack::<M>(entity, kind, "step"));
    }
    *stalled = now_stalled.into_iter().collect();
}
