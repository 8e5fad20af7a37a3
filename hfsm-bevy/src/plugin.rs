//! The plugin and its options.

use std::any::{TypeId, type_name};
use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use bevy_app::{App, FixedUpdate, Plugin, PostUpdate, Update};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::SystemParamItem;
use hfsm::{Cadence, Has, Machine, Phase, Runs};

use crate::behaviour::ResourcesOf;
use crate::lifecycle::Reaction;
use crate::stepping::{self, StepAll};
use crate::watch::{self, Journal, Marker, Settings};
use crate::{Behaviour, MachineStepping, Me, SharedResources, lifecycle, parallel};

/// The systems that step machines. Order your own around it, or give it a run condition.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MachineSystems;

impl MachineSystems {
    /// The set within this one that steps the machines `M`, to order or pause one kind alone.
    #[must_use]
    pub fn of<M: Behaviour>() -> impl SystemSet + Copy {
        MachineSystemsOf(type_name::<M>(), TypeId::of::<M>())
    }
}

/// The name is for Bevy's messages.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct MachineSystemsOf(&'static str, TypeId);

/// Runs every component `M`: enters it when it is inserted, steps it, and leaves it when it is
/// removed, replaced or despawned.
///
/// By default it steps serially in `Update`. A machine that cannot run is reported as a
/// [`Problem`](crate::Problem).
#[must_use]
pub struct MachinePlugin<M: Behaviour> {
    cadence: Cadence,
    step_all: StepAll<M>,
    markers: Vec<Marker>,
    announces: bool,
    reactions: Vec<Box<Install>>,
}

type Install = dyn Fn(&mut App) + Send + Sync;

impl<M: Behaviour> MachinePlugin<M> {
    /// The plugin with no options.
    pub fn new() -> Self {
        Self {
            cadence: Cadence::frame(),
            step_all: |machines| machines.step_all(),
            markers: Vec::new(),
            announces: false,
            reactions: Vec::new(),
        }
    }

    /// Sets when the machines step. The phases `Frame`, `Late` and `FixedTick` are `Update`,
    /// `PostUpdate` and `FixedUpdate`. After an event, only the machine that got it steps.
    pub fn with_cadence(self, cadence: Cadence) -> Self {
        Self { cadence, ..self }
    }

    /// Steps the machines on Bevy's compute threads, if Bevy has its feature `multi_threaded`.
    ///
    /// Each entity's commands keep their order, but the order among entities varies. The app needs
    /// Bevy's `TaskPoolPlugin`, which the default and minimal plugins include. With a
    /// single compute thread, which is its default on up to three cores, the steps are serial.
    pub fn parallel(self) -> Self
    where
        ResourcesOf<M>: SharedResources,
        for<'w, 's> SystemParamItem<'w, 's, ResourcesOf<M>>: Sync,
    {
        Self { step_all: parallel::step_all, ..self }
    }

    /// Passes the entity event `E`, which is the machine's `event`, to its target's `react`.
    ///
    /// A state's `consume` acts within its machine: an event that propagates still goes on.
    pub fn react_to<E: EntityEvent>(self) -> Self
    where
        M: for<'e> Machine<Event<'e> = E> + for<'a> Runs<Me<'a, M::Needs>>,
    {
        self.on(|event: &E, machine, me| Runs::react(machine, event, me))
    }

    /// Passes an entity event to its target's `react`, as the machine's event that `convert` makes
    /// of it. This is how one machine takes several types of event.
    pub fn react_with<E: EntityEvent, T: 'static>(self, convert: fn(&E) -> T) -> Self
    where
        M: for<'e> Machine<Event<'e> = T> + for<'a> Runs<Me<'a, M::Needs>>,
    {
        self.on(move |event: &E, machine, me| Runs::react(machine, &convert(event), me))
    }

    fn on<E: EntityEvent>(mut self, call: impl Reaction<M, E>) -> Self {
        self.reactions.push(Box::new(move |app| lifecycle::observe(app, call)));
        self
    }

    /// Keeps an [`Active<S>`](crate::Active) on each entity while its state `S` is active.
    pub fn mark<S: 'static>(self) -> Self
    where
        M: Has<S>,
    {
        let name = M::TREE.get(M::id_of::<S>()).map_or("", hfsm::StateInfo::name);
        self.mark_named::<S>(name)
    }

    /// Like [`mark`](Self::mark), by name and with any type as `S`. This is for charts.
    pub fn mark_named<S: 'static>(mut self, state: impl Into<Cow<'static, str>>) -> Self {
        self.markers.push(Marker::new::<S>(state.into()));
        self
    }

    /// Triggers a [`StateChange`](crate::StateChange) whenever a machine's active states change.
    pub fn announce_changes(self) -> Self {
        Self { announces: true, ..self }
    }
}

impl<M: Behaviour> Plugin for MachinePlugin<M> {
    fn build(&self, app: &mut App) {
        let phase = self.cadence.phase();
        let schedule = match phase {
            Phase::FixedTick => FixedUpdate.intern(),
            Phase::Late => PostUpdate.intern(),
            _ => Update.intern(),
        };
        let settings = Settings::<M> {
            phase,
            markers: self.markers.clone(),
            announces: self.announces,
            journal: Journal::default(),
            machine: PhantomData,
        };
        let set = MachineSystems::of::<M>();
        if settings.journal().is_some() {
            let systems = (watch::catch_up::<M>, stepping::step::<M>).chain_ignore_deferred();
            app.add_systems(schedule, systems.in_set(set));
        } else {
            app.add_systems(schedule, stepping::step::<M>.in_set(set));
        }

        let mut stepping = MachineStepping::new(self.cadence, self.step_all);
        let mut earlier = app.world_mut().query_filtered::<Entity, (With<M>, Allow<Disabled>)>();
        for entity in earlier.iter(app.world()) {
            stepping.note_unentered(entity);
        }
        app.insert_resource(stepping)
            .insert_resource(settings)
            .configure_sets(schedule, set.in_set(MachineSystems))
            .add_observer(lifecycle::check::<M>)
            .add_observer(lifecycle::enter::<M>)
            .add_observer(lifecycle::leave::<M>);
        M::install(app);
        for install in &self.reactions {
            install(app);
        }
    }
}

impl<M: Behaviour> Default for MachinePlugin<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Behaviour> fmt::Debug for MachinePlugin<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MachinePlugin").field("cadence", &self.cadence).finish_non_exhaustive()
    }
}
