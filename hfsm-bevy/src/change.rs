//! What other systems see of a machine's states.

use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use hfsm::Has;

use crate::behaviour::Named;

/// A marker that an entity has while the state `S` is active: `With<Active<Chasing>>`.
///
/// Ask for it with [`MachinePlugin::mark`](crate::MachinePlugin::mark). It comes and goes by
/// commands, so order a system after [`MachineSystems`](crate::MachineSystems) to see this frame's.
/// Two machines on one entity must not mark the same `S`.
#[derive(Component)]
#[component(storage = "SparseSet", clone_behavior = Ignore)]
pub struct Active<S: 'static>(pub(crate) PhantomData<fn() -> S>);

impl<S> fmt::Debug for Active<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(std::any::type_name::<Self>())
    }
}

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
    pub(crate) left: Vec<Named>,
    pub(crate) entered: Vec<Named>,
    pub(crate) machine: PhantomData<fn() -> M>,
}

impl<M> StateChange<M> {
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
