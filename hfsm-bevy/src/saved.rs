//! A machine in a saved game.

use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryFilter, QueryItem};
use bevy_ecs::world::DeferredWorld;
use hfsm::{Change, Restore, SnapshotError, Snapshots};
use serde::{Deserialize, Serialize};

use crate::behaviour::Behaviour;
use crate::lender::{Lender, Row};
use crate::machines::Machines;
use crate::me::Me;
use crate::problem::{Problem, ProblemKind};
use crate::runtime::Runtime;
use crate::silence::silently;
use crate::{lifecycle, mistakes};

/// A machine that can be [`Saved`]: one with the option `snapshot` and a `Default`, or a `Statechart`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved as a component",
    note = "it needs the option `#[hfsm::machine(snapshot)]`, and no constructor with arguments"
)]
pub trait Savable: Behaviour {
    /// A machine to restore into, if one can be made from nothing.
    fn blank() -> Option<Self>;

    /// Whether another machine is on its way to take the place of the entity's. A restore waits for that one.
    #[must_use]
    fn is_outgoing(_: EntityRef<'_>) -> bool {
        false
    }

    /// A snapshot, and the bits of each `Entity` in it, sorted.
    ///
    /// # Errors
    /// If the machine's data cannot be saved.
    fn save(this: &Self, me: &Me<'_, Self::Needs>) -> Result<(Vec<u8>, Vec<u64>), SnapshotError>;

    /// Restores it in silence, with `new_bits` of each `Entity`, and gives what had no place.
    ///
    /// # Errors
    /// If the bytes are refused. The machine is then unchanged.
    fn load(
        this: &mut Self,
        bytes: &[u8],
        new_bits: &dyn Fn(u64) -> u64,
        me: &mut Me<'_, Self::Needs>,
    ) -> Result<Vec<Change>, SnapshotError>;
}

#[diagnostic::do_not_recommend]
impl<M> Savable for M
where
    M: Behaviour + Default + hfsm::Machine + for<'a> Snapshots<Me<'a, M::Needs>>,
{
    fn blank() -> Option<M> {
        Some(M::default())
    }

    fn save(this: &M, me: &Me<'_, M::Needs>) -> Result<(Vec<u8>, Vec<u64>), SnapshotError> {
        this.snapshot_with_ids::<Entity>(me)
    }

    fn load(
        this: &mut M,
        bytes: &[u8],
        new_bits: &dyn Fn(u64) -> u64,
        me: &mut Me<'_, M::Needs>,
    ) -> Result<Vec<Change>, SnapshotError> {
        this.restore_with_ids(bytes, Restore::Silent, me, new_bits)
    }
}

/// A component that restores the entity's machine `T` when it is inserted, and then removes itself.
///
/// Get one from [`Machines::save`], keep it with serde, and call Bevy's `map_entities` on it if the entities
/// have new ids. No state is entered or left, and no `StateChange` is triggered. Timers go on from where they
/// were.
///
/// It brings its own typed machine. For a chart it waits until the entity has one. What a later build has no
/// place for is left out, and bytes that are refused leave a new machine to start as usual. Either is reported
/// as a [`Problem`].
#[derive(Component, Serialize, Deserialize)]
#[component(immutable, map_entities, on_insert = Self::inserted, on_discard = Self::discarded)]
#[serde(bound = "")]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, type_path = false, Component, Clone, Serialize, Deserialize)
)]
pub struct Saved<T: Savable> {
    #[serde(with = "serde_bytes")]
    snapshot: Vec<u8>,
    /// The bits that the snapshot has for each entity, in order, and what they stand for now.
    entities: Vec<(u64, Entity)>,
    #[serde(skip)]
    machine: PhantomData<fn() -> T>,
}

#[cfg(feature = "reflect")]
use {
    bevy_ecs::reflect::ReflectComponent,
    bevy_reflect::{ReflectDeserialize, ReflectSerialize},
};

#[cfg(feature = "reflect")]
crate::type_path::by_type_name!(Saved<M: Savable>);

/// While this is there, a `Saved` is inserted only to be read.
#[derive(Resource)]
pub struct Saving;

impl<M: Savable> Saved<M> {
    pub(crate) fn of(
        row: QueryItem<'_, '_, Row<M>>,
        lender: &mut Lender<'_, '_, M>,
    ) -> Result<Self, Problem> {
        let entity = row.0.unwrap_or(Entity::PLACEHOLDER);
        let saved = lender.lend(row, |_, machine, me| {
            let (snapshot, found) = M::save(machine, me)?;
            // In another world the id of one that is gone could be a living entity's.
            let living =
                |bits| Entity::try_from_bits(bits).filter(|&it| me.frame.entities.contains(it));
            let entities =
                found.into_iter().map(|bits| (bits, living(bits).unwrap_or(Entity::PLACEHOLDER)));
            Ok(Self { snapshot, entities: entities.collect(), machine: PhantomData })
        });
        let saved = saved.map_err(|kind| Problem::lack::<M>(entity, kind, "be saved"))?;
        saved.map_err(|error: SnapshotError| {
            Problem::new::<M>(entity, ProblemKind::Snapshot, "cannot be saved").caused_by(error)
        })
    }

    /// The machine's own snapshot, as [`hfsm::describe_snapshot`] takes it.
    #[must_use]
    pub fn snapshot(&self) -> &[u8] {
        &self.snapshot
    }

    fn restore(&self, machine: &mut M, me: &mut Me<'_, M::Needs>) {
        let new_bits = |bits| {
            let found = self.entities.binary_search_by_key(&bits, |pair| pair.0);
            found.map_or(Entity::PLACEHOLDER, |index| self.entities[index].1).to_bits()
        };
        let (entity, kind) = (me.entity(), ProblemKind::Snapshot);
        let problems = match M::load(machine, &self.snapshot, &new_bits, me) {
            Ok(losses) => (losses.iter())
                .map(|loss| {
                    Problem::new::<M>(entity, kind, format_args!("is restored without {loss}"))
                })
                .collect(),
            Err(error) => {
                vec![Problem::new::<M>(entity, kind, "cannot be restored").caused_by(error)]
            }
        };
        me.commands().entity(entity).try_remove::<Self>();
        for problem in problems {
            problem.report(&mut me.commands());
        }
    }

    /// Hooks run before observers, so a machine of the same bundle finds the restore waiting.
    fn inserted(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        if world.contains_resource::<Saving>() {
            return;
        }
        mistakes::expect_plugin::<M>(&mut world, entity);
        world.commands().queue(move |world: &mut World| {
            let Ok(mut entity) = world.get_entity_mut(entity) else { return };
            let id = entity.id();
            if M::is_outgoing(entity.as_readonly()) {
                silently(entity.into_world_mut(), |world| {
                    _ = world.get_entity_mut(id).map(|mut entity| _ = entity.remove::<M>());
                });
            } else if entity.contains::<M>() {
                _ = entity.into_world_mut().run_system_cached_with(lifecycle::start::<M>, id);
            } else if let Some(machine) = M::blank() {
                entity.insert(machine);
            }
        });
        Self::hand_to_plugin(&mut world, entity);
    }

    /// The plugin may yet be added.
    fn hand_to_plugin(world: &mut DeferredWorld<'_>, entity: Entity) {
        let Some(saved) = world.get::<Self>(entity).cloned() else { return };
        if let Some(runtime) = world.get_resource::<Runtime<M>>() {
            runtime.add_restorer(entity, Box::new(move |machine, me| saved.restore(machine, me)));
        } else {
            let retry = move |added: On<Insert<Runtime<M>>>, mut world: DeferredWorld<'_>| {
                Self::hand_to_plugin(&mut world, entity);
                world.commands().entity(added.observer()).despawn();
            };
            world.commands().add_observer(retry);
        }
    }

    fn discarded(world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        if let Some(runtime) = world.get_resource::<Runtime<M>>() {
            runtime.take_restorer(entity);
        }
    }
}

impl<M: Savable, F: QueryFilter> Machines<'_, '_, M, F> {
    /// The entity's machine as it is now, with its timers at the present time.
    ///
    /// # Errors
    /// As [`call`](Self::call), or if the machine's data cannot be saved.
    pub fn save(&mut self, entity: Entity) -> Result<Saved<M>, Problem> {
        if let Ok(row) = self.ready.get_mut(entity) {
            return Saved::of(row, &mut self.lender);
        }
        Err(Problem::lack::<M>(entity, self.lack(entity), "be saved"))
    }
}

impl<M: Savable> MapEntities for Saved<M> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        for (_, entity) in self.entities.iter_mut().filter(|pair| pair.1 != Entity::PLACEHOLDER) {
            *entity = mapper.get_mapped(*entity);
        }
    }
}

// A derive would ask `Clone` of the machine, which is only a name here.
impl<M: Savable> Clone for Saved<M> {
    fn clone(&self) -> Self {
        Self { snapshot: self.snapshot.clone(), entities: self.entities.clone(), ..*self }
    }
}

impl<M: Savable> fmt::Debug for Saved<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saved").field("entities", &self.entities).finish_non_exhaustive()
    }
}
