//! The states of other entities.

use std::fmt;
use std::marker::PhantomData;

use bevy_app::{App, First};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ParamBuilder, SystemParam, SystemParamBuilder};
use hfsm::Has;

use crate::behaviour::{Behaviour, Named};
use crate::disabled::{each_machine, unfiltered};
use crate::resources::{Resources, SharedResources};

/// A system parameter that tells the active states of each machine `M`, as the frame began.
///
/// A state can have it among its resources, even for machines of its own type. An entity that had no such
/// machine then is in no state. Until some system has this parameter, nothing is copied for it.
#[derive(SystemParam)]
pub struct Peers<'w, 's, M: Behaviour> {
    _demand: Local<'s, Demand<M>>,
    states: Res<'w, PeerStates<M>>,
}

#[derive(Resource)]
pub struct PeerStates<M: 'static>(EntityHashMap<Vec<Named>>, PhantomData<fn() -> M>);

/// Makes the resource when a system with the parameter is set up.
pub struct Demand<M>(PhantomData<fn() -> M>);

impl<M: Behaviour> FromWorld for Demand<M> {
    fn from_world(world: &mut World) -> Self {
        if !world.contains_resource::<PeerStates<M>>() {
            let mut states = EntityHashMap::default();
            each_machine(world, |entity, it| _ = states.insert(entity, M::active(it).collect()));
            world.insert_resource(PeerStates::<M>(states, PhantomData));
        }
        Self(PhantomData)
    }
}

impl<M: Behaviour> Peers<'_, '_, M> {
    /// Whether the entity was in the state `S`.
    #[must_use]
    pub fn is_active<S>(&self, entity: Entity) -> bool
    where
        M: Has<S>,
    {
        self.of(entity).any(|state| state.0 == M::id_of::<S>())
    }

    /// The names of the entity's active states, outermost first. This is for charts.
    pub fn active_names(&self, entity: Entity) -> impl Iterator<Item = &str> {
        self.of(entity).map(|state| &*state.1)
    }

    fn of(&self, entity: Entity) -> impl Iterator<Item = &Named> {
        self.states.0.get(&entity).into_iter().flatten()
    }
}

impl<M: Behaviour> Resources for Peers<'static, 'static, M> {
    type Lent<'a> = &'a Peers<'a, 'a, M>;

    #[inline]
    fn lend<'a>(param: &'a mut Peers<'_, '_, M>) -> Self::Lent<'a> {
        param
    }
}

impl<M: Behaviour> SharedResources for Peers<'static, 'static, M> {
    #[inline]
    fn share<'a>(param: &'a Peers<'_, '_, M>) -> Self::Lent<'a> {
        param
    }
}

impl<M: Behaviour> fmt::Debug for Peers<'_, '_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peers").finish_non_exhaustive()
    }
}

pub fn install<M: Behaviour>(app: &mut App) {
    let state = (ParamBuilder, unfiltered(), ParamBuilder).build_state(app.world_mut());
    app.add_systems(First, state.build_system(copy_states::<M>));
}

fn copy_states<M: Behaviour>(
    mut states: If<ResMut<PeerStates<M>>>,
    changed: Query<(Entity, &M), Changed<M>>,
    mut removed: RemovedComponents<M>,
) {
    let states = &mut states.0.0;
    removed.read().for_each(|entity| drop(states.remove(&entity)));
    for (entity, machine) in &changed {
        let active = states.entry(entity).or_default();
        active.clear();
        active.extend(M::active(machine));
    }
}
