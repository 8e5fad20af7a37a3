//! The entity events that tell what a machine has done.

use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use hfsm::{Has, Report};

use crate::behaviour::{Named, difference};

/// An entity event: one call of the machine `M`, or an assignment to it, has changed which states
/// are active.
///
/// Ask for it with [`MachinePlugin::announce_changes`](crate::MachinePlugin::announce_changes). It
/// holds the difference between before and after, so a state that was re-entered or only passed
/// through is not in it. An [`hfsm::Observer`] sees those too.
#[derive(EntityEvent)]
pub struct StateChange<M: 'static> {
    /// The entity. After a despawn it is gone.
    pub entity: Entity,
    left: Vec<Named>,
    entered: Vec<Named>,
    machine: PhantomData<fn() -> M>,
}

impl<M> StateChange<M> {
    pub(crate) fn between(entity: Entity, before: &[Named], after: &[Named]) -> Self {
        let [left, entered] = [(before, after), (after, before)]
            .map(|(all, without)| difference(all, without).cloned().collect());
        Self { entity, left, entered, machine: PhantomData }
    }

    /// Whether the state `S` became active.
    #[must_use]
    pub fn entered<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.entered.iter().any(|state| state.0 == M::id_of::<S>())
    }

    /// Whether the state `S` became inactive.
    #[must_use]
    pub fn left<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.left.iter().any(|state| state.0 == M::id_of::<S>())
    }

    /// The names of the states that became active, outermost first.
    pub fn entered_names(&self) -> impl Iterator<Item = &str> {
        self.entered.iter().map(|state| &*state.1)
    }

    /// The names of the states that became inactive, outermost first.
    pub fn left_names(&self) -> impl Iterator<Item = &str> {
        self.left.iter().map(|state| &*state.1)
    }
}

// A derive would ask `Clone` of the machine, which is only a name here.
impl<M> Clone for StateChange<M> {
    fn clone(&self) -> Self {
        Self { left: self.left.clone(), entered: self.entered.clone(), ..*self }
    }
}

/// One line, such as `4v0: [Patrolling] -> [Alert, Searching]`.
impl<M> fmt::Display for StateChange<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left = self.left_names().collect::<Vec<_>>().join(", ");
        let entered = self.entered_names().collect::<Vec<_>>().join(", ");
        write!(f, "{}: [{left}] -> [{entered}]", self.entity)
    }
}

impl<M> fmt::Debug for StateChange<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StateChange({self})")
    }
}

/// An entity event: a success or a failure has passed up through the root of the machine `M`, or an SCXML chart
/// has reached a top-level `<final>`. It needs no option.
#[derive(EntityEvent)]
pub struct Completion<M: 'static> {
    /// The entity.
    pub entity: Entity,
    /// Success or failure.
    pub report: Report,
    machine: PhantomData<fn() -> M>,
}

impl<M> Completion<M> {
    pub(crate) fn new(entity: Entity, report: Report) -> Self {
        Self { entity, report, machine: PhantomData }
    }
}

impl<M> fmt::Debug for Completion<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Completion").field(&self.entity).field(&self.report).finish()
    }
}
