//! Turns changes of state into markers and events.

use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use hfsm::Phase;

use crate::behaviour::Named;
use crate::{Active, Behaviour, StateChange};

/// The plugin's choices for the machine `M`.
#[derive(Resource)]
pub struct Settings<M: 'static> {
    pub phase: Phase,
    pub markers: Vec<Marker>,
    pub announces: bool,
    pub journal: Journal,
    pub machine: PhantomData<fn() -> M>,
}

impl<M> Settings<M> {
    pub fn journal(&self) -> Option<&Journal> {
        (self.announces || !self.markers.is_empty()).then_some(&self.journal)
    }
}

#[derive(Clone)]
pub struct Marker {
    pub state: Cow<'static, str>,
    set: fn(&mut EntityWorldMut<'_>, bool),
}

impl Marker {
    pub fn new<S: 'static>(state: Cow<'static, str>) -> Self {
        let set = |entity: &mut EntityWorldMut<'_>, is_active| {
            if is_active {
                entity.insert(Active::<S>(PhantomData));
            } else {
                entity.remove::<Active<S>>();
            }
        };
        Self { state, set }
    }
}

/// Changes in the order in which they happened.
///
/// Commands do not keep that order: one that triggers an event has the commands of the reaction
/// applied before the next in its own queue.
#[derive(Default)]
pub struct Journal(Mutex<Pages>);

#[derive(Default)]
struct Pages {
    waiting: VecDeque<(Entity, Vec<Named>)>,
    /// The active states of each entity, as last published.
    published: EntityHashMap<Vec<Named>>,
    /// A call of `publish` is under way.
    is_publishing: bool,
}

impl Journal {
    /// Notes that these states are now active.
    #[cold]
    pub fn note<M: Behaviour>(&self, entity: Entity, active: Vec<Named>, commands: &mut Commands) {
        self.pages().waiting.push_back((entity, active));
        commands.queue(publish::<M>);
    }

    /// Whether the machine's states are the published ones, and no change waits to replace them.
    fn is_current(&self, entity: Entity, machine: &impl Behaviour) -> bool {
        let pages = self.pages();
        let published = pages.published.get(&entity).into_iter().flatten();
        pages.waiting.is_empty() && machine.state_names().eq(published.map(|state| &*state.1))
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_change<M>(&self) -> Option<StateChange<M>> {
        let mut pages = self.pages();
        let (entity, after) = pages.waiting.pop_front()?;
        let before = pages.published.remove(&entity).unwrap_or_default();
        let (left, entered) = (difference(&before, &after), difference(&after, &before));
        if !after.is_empty() {
            pages.published.insert(entity, after);
        }
        Some(StateChange { entity, left, entered, machine: PhantomData })
    }
}

/// Notes the changes that no call made, such as the assignment of an earlier clone.
#[expect(clippy::type_complexity, reason = "a system's parameters")]
pub fn catch_up<M: Behaviour>(
    written: Query<(Entity, &M), (Changed<M>, Allow<Disabled>)>,
    settings: Res<Settings<M>>,
    mut commands: Commands,
) {
    let journal = &settings.journal;
    // Sifted first, since each note would make the entities after it look out of date.
    let stale: Vec<_> =
        written.iter().filter(|&(entity, machine)| !journal.is_current(entity, machine)).collect();
    for (entity, machine) in stale {
        journal.note::<M>(entity, machine.named_states(), &mut commands);
    }
}

/// It goes by name, since a chart's reload may give a state that stays another id.
fn difference(all: &[Named], without: &[Named]) -> Vec<Named> {
    let without: HashSet<_> = without.iter().map(|state| &state.1).collect();
    all.iter().filter(|state| !without.contains(&state.1)).cloned().collect()
}

fn publish<M: Behaviour>(world: &mut World) {
    fn settings<M>(world: &World) -> &Settings<M> {
        world.resource()
    }
    // Observers can cause changes in turn. Those wait for the loop below.
    if std::mem::replace(&mut settings::<M>(world).journal.pages().is_publishing, true) {
        return;
    }
    while let Some(change) = settings::<M>(world).journal.next_change::<M>() {
        for (states, is_active) in [(&change.left, false), (&change.entered, true)] {
            for index in 0..settings::<M>(world).markers.len() {
                let Marker { state, set } = &settings::<M>(world).markers[index];
                let (set, is_named) = (*set, states.iter().any(|named| named.1 == *state));
                if is_named && let Ok(mut entity) = world.get_entity_mut(change.entity) {
                    set(&mut entity, is_active);
                }
            }
        }
        if settings::<M>(world).announces && !(change.left.is_empty() && change.entered.is_empty())
        {
            world.trigger(change);
            world.flush();
        }
    }
    settings::<M>(world).journal.pages().is_publishing = false;
}
