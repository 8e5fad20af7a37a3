//! The plugin and its options.

use std::any::{TypeId, type_name};
use std::borrow::Cow;
use std::fmt;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use bevy_app::{App, FixedUpdate, Last, Plugin, PostUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::{RunSystemOnce, SystemParamItem};
use bevy_time::TimeSystems;
use hfsm::{Cadence, Has, Machine, Phase, Runs};

use crate::behaviour::{Behaviour, ResourcesOf};
use crate::clock::{Clock, ClockSystems, TimeSource};
use crate::disabled::each_machine;
use crate::events::{self, Reaction};
use crate::journal::{Journal, Watch};
use crate::marker::Marker;
use crate::me::Me;
use crate::resources::SharedResources;
use crate::runtime::{Runtime, read_clock};
#[cfg(feature = "reflect")]
use crate::scenes::{self, ActiveStates, InScenes};
use crate::step_all::{self, StepAll};
use crate::stepping::{self, MachineStepping};
use crate::wakes::Wakes;
use crate::{lifecycle, mistakes, peers};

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
    /// With no record of moves, and with one.
    step_all: [StepAll<M>; 2],
    is_on_real_time: bool,
    watch: Watch,
    extras: Vec<Box<Install>>,
}

type Install = dyn Fn(&mut App) + Send + Sync;

impl<M: Behaviour> MachinePlugin<M> {
    /// The plugin with no options.
    pub fn new() -> Self {
        Self {
            cadence: Cadence::frame(),
            step_all: [step_all::serially::<M, false>, step_all::serially::<M, true>],
            is_on_real_time: false,
            watch: Watch::default(),
            extras: Vec::new(),
        }
    }

    /// Sets when the machines step. The phases `Frame`, `Late` and `FixedTick` are `Update`,
    /// `PostUpdate` and `FixedUpdate`. With a cadence that waits for events, each machine steps on its
    /// own, after its events and at its deadlines.
    pub fn with_cadence(self, cadence: Cadence) -> Self {
        Self { cadence, ..self }
    }

    /// Gives the machines Bevy's real time, so that they go on while virtual time is paused, as a menu must.
    /// In the phase `FixedTick` they still stop, since Bevy does not run `FixedUpdate` in a pause.
    pub fn on_real_time(self) -> Self {
        Self { is_on_real_time: true, ..self }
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
        Self {
            step_all: [step_all::in_parallel::<M, false>, step_all::in_parallel::<M, true>],
            ..self
        }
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

    /// Passes the global event `E`, which is the machine's `event`, to the `react` of every machine.
    pub fn broadcast<E: Event>(self) -> Self
    where
        M: for<'e> Machine<Event<'e> = E> + for<'a> Runs<Me<'a, M::Needs>>,
    {
        self.on_global(|event: &E, machine, me| Runs::react(machine, event, me))
    }

    /// Passes a global event to every machine, as the machine's event that `convert` makes of it.
    pub fn broadcast_with<E: Event, T: 'static>(self, convert: fn(&E) -> T) -> Self
    where
        M: for<'e> Machine<Event<'e> = T> + for<'a> Runs<Me<'a, M::Needs>>,
    {
        self.on_global(move |event: &E, machine, me| Runs::react(machine, &convert(event), me))
    }

    fn on<E: EntityEvent>(self, call: impl Reaction<M, E>) -> Self {
        self.with(move |app| events::to_target(app, events::by_type, call))
    }

    fn on_global<E: Event>(self, call: impl Reaction<M, E>) -> Self {
        self.with(move |app| events::to_all(app, events::by_type, call))
    }

    fn with(mut self, install: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        self.extras.push(Box::new(install));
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
        self.watch.markers.push(Marker::new::<S>(state.into()));
        self
    }

    /// Triggers a [`StateChange`](crate::StateChange) whenever a machine's active states change.
    pub fn announce_changes(mut self) -> Self {
        self.watch.announces = true;
        self
    }

    /// Keeps each entity's last `count` moves, with their causes, in a component [`Moves`](crate::Moves).
    pub fn record_moves(mut self, count: usize) -> Self {
        self.watch.moves = count;
        self
    }

    /// Keeps the names of the active states in [`ActiveStates`], for inspectors and `bevy_remote`.
    #[cfg(feature = "reflect")]
    pub fn show_states(mut self) -> Self {
        self.watch.show = Some(scenes::show::<M>);
        self.with(|app| _ = app.register_type::<ActiveStates>())
    }

    /// Lets the machines travel in scenes that are made inside
    /// [`with_saved_machines`](crate::with_saved_machines).
    #[cfg(feature = "reflect")]
    pub fn in_scenes(self) -> Self
    where
        M: InScenes,
    {
        self.with(scenes::install::<M>)
    }
}

impl<M: Behaviour> Plugin for MachinePlugin<M> {
    fn build(&self, app: &mut App) {
        let (schedule, time_source) = match self.cadence.phase() {
            Phase::FixedTick => (FixedUpdate.intern(), TimeSource::Fixed),
            Phase::Late => (PostUpdate.intern(), TimeSource::Virtual),
            _ => (Update.intern(), TimeSource::Virtual),
        };
        let runtime = Runtime::<M> {
            clock: Clock::new(if self.is_on_real_time { TimeSource::Real } else { time_source }),
            journal: (!self.watch.is_empty()).then(|| Journal::new(self.watch.clone())),
            wakes: self.cadence.event_delay().map(Wakes::new).map(Mutex::new),
            agenda: Mutex::default(),
            restores: false.into(),
        };
        each_machine::<M>(app.world_mut(), |earlier, _| {
            _ = runtime.agenda().unstarted.insert(earlier);
        });
        if let Some(journal) = runtime.journal.clone().filter(|_| runtime.is_recording()) {
            app.add_systems(Last, move || _ = journal.frame.fetch_add(1, Relaxed));
        }
        if runtime.wakes.is_some() {
            app.add_observer(stepping::check_ticks::<M>);
        }

        let set = MachineSystems::of::<M>();
        let clock_schedule = runtime.clock.schedule();
        let systems = stepping::systems(&runtime, app.world_mut());
        app.add_systems(schedule, systems.in_set(set))
            .configure_sets(schedule, set.in_set(MachineSystems))
            .add_systems(clock_schedule, read_clock::<M>.in_set(ClockSystems).after(TimeSystems))
            .insert_resource(MachineStepping::new(
                self.cadence,
                self.step_all[usize::from(runtime.is_recording())],
            ))
            .insert_resource(runtime);
        _ = app.world_mut().run_system_once(read_clock::<M>);
        lifecycle::install::<M>(app);
        peers::install::<M>(app);
        mistakes::install::<M>(app, &self.watch.markers);
        M::install(app);
        self.extras.iter().for_each(|install| install(app));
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
