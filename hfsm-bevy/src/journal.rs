//! Turns changes of state into markers, events and records.

use std::collections::{HashSet, VecDeque};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::behaviour::{Behaviour, Named, difference};
use crate::change::StateChange;
use crate::lock::lock;
use crate::marker::Marker;
use crate::moves::{Cause, Move, Moves};
use crate::problem::{Problem, ProblemKind};

/// What the game has asked to see of one type of machine.
#[derive(Clone, Default)]
pub struct Watch {
    pub markers: Vec<Marker>,
    pub announces: bool,
    /// How many moves each entity keeps.
    pub moves: usize,
    /// Shows the active states to inspectors.
    pub show: Option<fn(&mut EntityWorldMut<'_>, &[Named])>,
}

impl Watch {
    pub fn is_empty(&self) -> bool {
        self.markers.is_empty() && !self.announces && self.moves == 0 && self.show.is_none()
    }
}

/// How an entity came to its active states.
#[derive(Default)]
pub struct Origin {
    pub cause: Cause,
    /// Some state was entered, even if the same ones are active as before.
    pub has_entered: bool,
    /// No `StateChange` tells of it.
    pub is_silent: bool,
}

/// Changes in the order in which they happened.
///
/// Commands do not keep that order: one that triggers an event has the commands of the reaction
/// applied before the next in its own queue.
pub struct Journal<M> {
    pub watch: Watch,
    pub frame: AtomicU32,
    changes: Mutex<Changes>,
    /// The marked states that have been reported missing, each after the name of its tree.
    missing: Mutex<HashSet<[String; 2]>>,
    machine: PhantomData<fn() -> M>,
}

#[derive(Default)]
struct Changes {
    waiting: VecDeque<(Entity, Vec<Named>, Origin)>,
    /// The active states of each entity, as last published.
    published: EntityHashMap<Vec<Named>>,
    is_publishing: bool,
}

impl<M: Behaviour> Journal<M> {
    pub fn new(watch: Watch) -> Arc<Self> {
        let (frame, changes, missing, machine) = Default::default();
        Arc::new(Self { watch, frame, changes, missing, machine })
    }

    /// Notes the states that are now active. `None` is a machine that has gone.
    #[cold]
    pub fn note(
        self: &Arc<Self>,
        entity: Entity,
        machine: Option<&M>,
        mut origin: Origin,
        commands: &mut Commands,
    ) {
        origin.cause.frame = self.frame.load(Relaxed);
        let active = machine.into_iter().flat_map(M::active).collect();
        lock(&self.changes).waiting.push_back((entity, active, origin));
        self.publish_soon(commands);
    }

    /// Whether the machine's states are the published ones, and no change waits to replace them.
    pub fn is_current(&self, entity: Entity, machine: &M) -> bool {
        let changes = lock(&self.changes);
        let published = changes.published.get(&entity).into_iter().flatten();
        changes.waiting.is_empty()
            && M::active(machine).map(|state| state.1).eq(published.map(|state| &*state.1))
    }

    /// Reports each marked state that the machine lacks, once for all entities until it is there again.
    pub fn check_markers(&self, entity: Entity, machine: &M, commands: &mut Commands) {
        let tree = M::tree(machine);
        for Marker { state, .. } in &self.watch.markers {
            let (mut missing, key) =
                (lock(&self.missing), || [tree.name(), state].map(String::from));
            if tree.find(state).is_some() {
                _ = missing.is_empty() || missing.remove(&key());
            } else if missing.insert(key()) {
                let what = format_args!(
                    "has no state `{state}` to mark: `mark_named` must name a state of `{}`",
                    tree.name()
                );
                Problem::new::<M>(entity, ProblemKind::UnknownState, what).report(commands);
            }
        }
    }

    fn publish_soon(self: &Arc<Self>, commands: &mut Commands) {
        let journal = self.clone();
        commands.queue(move |world: &mut World| {
            // Observers can cause changes in turn. Those wait for the loop below.
            if !std::mem::replace(&mut lock(&journal.changes).is_publishing, true) {
                let publishing = Publishing { journal: &journal, world };
                while journal.publish_next(publishing.world).is_some() {}
            }
        });
    }

    fn publish_next(&self, world: &mut World) -> Option<()> {
        let mut changes = lock(&self.changes);
        let (entity, after, origin) = changes.waiting.pop_front()?;
        let before = changes.published.remove(&entity).unwrap_or_default();
        if !after.is_empty() {
            changes.published.insert(entity, after.clone());
        }
        drop(changes);

        // Each edit can run observers, and those can despawn the entity.
        let mut edit = |edit: &mut dyn FnMut(&mut EntityWorldMut<'_>)| {
            world.get_entity_mut(entity).iter_mut().for_each(edit);
        };
        let marked = |all, without| {
            let is_in = |marker: &&Marker| difference(all, without).any(|it| it.1 == marker.state);
            self.watch.markers.iter().filter(is_in).collect::<Vec<_>>()
        };
        for marker in marked(&before, &after) {
            edit(&mut |it| (marker.remove)(it));
        }
        for marker in marked(&after, &before) {
            edit(&mut |it| (marker.add)(it));
        }

        let differs = difference(&before, &after).chain(difference(&after, &before)).count() > 0;
        if let Some(show) = self.watch.show.filter(|_| differs) {
            edit(&mut |entity| show(entity, &after));
        }
        let change = (differs && self.watch.announces && !origin.is_silent)
            .then(|| StateChange::<M>::between(entity, &before, &after));
        if self.watch.moves > 0
            && (differs || origin.has_entered)
            && let Ok(mut entity) = world.get_entity_mut(entity)
        {
            let made = Move { cause: origin.cause, before, after };
            Moves::<M>::note(&mut entity, made, self.watch.moves);
        }
        if let Some(change) = change {
            world.trigger(change);
            world.flush();
        }
        Some(())
    }
}

/// Ends a round of publishing, even one in which an observer has panicked.
struct Publishing<'a, M: Behaviour> {
    journal: &'a Arc<Journal<M>>,
    world: &'a mut World,
}

impl<M: Behaviour> Drop for Publishing<'_, M> {
    fn drop(&mut self) {
        let mut changes = lock(&self.journal.changes);
        changes.is_publishing = false;
        if !changes.waiting.is_empty() {
            self.journal.publish_soon(&mut self.world.commands());
        }
    }
}
