//! The systems that step machines when their cadence says so.

use std::fmt;
use std::time::Duration;

use bevy_ecs::change_detection::{CheckChangeTicks, Tick};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::{
    ParamBuilder, ScheduleSystem, StaticSystemParam, SystemParamBuilder,
    SystemParamValidationError, SystemState,
};
use hfsm::Cadence;

use crate::behaviour::{Behaviour, ResourcesOf};
use crate::call::{self, Occasion};
use crate::disabled::unfiltered;
use crate::journal::Origin;
use crate::machines::Machines;
use crate::problem::{Problem, ProblemKind};
use crate::runtime::{Runtime, read_clock};
use crate::step_all::StepAll;

/// A resource that decides when the machines `M` step.
#[derive(Resource)]
pub struct MachineStepping<M: Behaviour> {
    cadence: Cadence,
    step_all: StepAll<M>,
    /// Whether any machine steps in this run of the schedule, and the time of that.
    due_at: Option<Duration>,
}

impl<M: Behaviour> MachineStepping<M> {
    pub(crate) fn new(cadence: Cadence, step_all: StepAll<M>) -> Self {
        Self { cadence, step_all, due_at: None }
    }

    /// Makes all of them step when their schedule next runs outside a pause, whatever the cadence.
    pub fn trigger(&mut self) {
        self.cadence.trigger();
    }
}

impl<M: Behaviour> fmt::Debug for MachineStepping<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MachineStepping").field("cadence", &self.cadence).finish_non_exhaustive()
    }
}

/// The system that steps runs only when it has work, since Bevy counts changes from a system's last run.
pub fn systems<M: Behaviour>(
    runtime: &Runtime<M>,
    world: &mut World,
) -> ScheduleConfigs<ScheduleSystem> {
    let step = match runtime.wakes {
        Some(_) => step_woken::<M>.into_configs(),
        None => step_all::<M>.into_configs(),
    };
    let step = step.run_if(|stepping: Res<MachineStepping<M>>| stepping.due_at.is_some());
    // The clock is read again for a game that runs this schedule by itself, as a rollback does.
    match runtime.journal {
        Some(_) => {
            let state = (unfiltered(), ParamBuilder, ParamBuilder).build_state(world);
            (read_clock::<M>, state.build_system(catch_up::<M>), prepare::<M>, step)
                .chain_ignore_deferred()
        }
        None => (read_clock::<M>, prepare::<M>, step).chain_ignore_deferred(),
    }
}

/// Notes the changes that no call made, such as the assignment of an earlier clone.
fn catch_up<M: Behaviour>(
    written: Query<(Entity, &M), Changed<M>>,
    runtime: Res<Runtime<M>>,
    mut commands: Commands,
) {
    let Some(journal) = &runtime.journal else { return };
    // Sifted first, since each note would make the entities after it look out of date.
    let stale: Vec<_> =
        written.iter().filter(|&(entity, machine)| !journal.is_current(entity, machine)).collect();
    for (entity, machine) in stale {
        journal.note(entity, Some(machine), Origin::default(), &mut commands);
    }
}

type Validated<'w, 's, M> =
    Result<StaticSystemParam<'w, 's, ResourcesOf<M>>, SystemParamValidationError>;

/// Starts the machines that could not start before, and finds whether any is due.
fn prepare<M: Behaviour>(
    mut params: ParamSet<(Machines<M>, Validated<M>)>,
    mut stepping: ResMut<MachineStepping<M>>,
    mut stalled: Local<EntityHashSet>,
) {
    // As a system does whose `Single` has no match, the machines wait in silence.
    let is_skipped = params.p1().is_err_and(|error| error.skipped);
    let mut machines = params.p0();
    if !is_skipped {
        report_stalled(&mut machines, &mut stalled);
    }
    let mut unstarted =
        std::mem::take(&mut machines.lender.surroundings.runtime.agenda().unstarted);
    unstarted.retain(|&entity| {
        !machines.ready.get_mut(entity).is_ok_and(|row| machines.lender.start(row).is_ok())
    });
    let runtime = &machines.lender.surroundings.runtime;
    let now = runtime.clock.time.elapsed();
    runtime.agenda().unstarted = unstarted;

    stepping.due_at = None;
    // A step that no machine can take would use up a trigger, and the changes that they have yet to see.
    if runtime.clock.is_paused || machines.lender.resources.is_none() {
        return;
    }
    let phase = stepping.cadence.phase();
    let mut is_due = stepping.cadence.due(phase, now);
    if let Some(mut wakes) = runtime.wakes() {
        if is_due {
            machines.all.iter().for_each(|entity| wakes.wake(entity, now));
        }
        is_due = wakes.due(now).any(|(entity, _)| machines.can_call(entity));
    }
    stepping.due_at = is_due.then_some(now);
}

fn step_all<M: Behaviour>(mut machines: Machines<M>, stepping: Res<MachineStepping<M>>) {
    (stepping.step_all)(&mut machines);
}

/// It takes the whole world, to fetch the context anew for each entity: each then sees the changes since its
/// own last step. One that cannot step stays due.
fn step_woken<M: Behaviour>(
    world: &mut World,
    state: &mut SystemState<Machines<'static, 'static, M>>,
) {
    let now = world.resource::<MachineStepping<M>>().due_at.unwrap_or_default();
    let due: Vec<_> =
        world.resource::<Runtime<M>>().wakes().iter().flat_map(|it| it.due(now)).collect();
    for (entity, stepped) in due {
        let tick = world.change_tick();
        let long_ago = Tick::new(tick.get().wrapping_sub(Tick::MAX.get()));
        state.meta_mut().set_last_run(stepped.unwrap_or(long_ago));
        let Ok(mut machines) = state.get_mut(world) else { return };
        if machines.can_call(entity) {
            let runtime = &machines.lender.surroundings.runtime;
            runtime.wakes().iter_mut().for_each(|wakes| wakes.note_step(entity, tick));
            _ = machines.call_for(entity, Occasion::Step, call::update);
        }
    }
    state.apply(world);
}

pub fn check_ticks<M: Behaviour>(check: On<CheckChangeTicks>, runtime: Res<Runtime<M>>) {
    runtime.wakes().iter_mut().for_each(|wakes| wakes.check_ticks(*check));
}

/// Reports each machine that cannot step, once for as long as that lasts.
fn report_stalled<M: Behaviour>(machines: &mut Machines<M>, stalled: &mut EntityHashSet) {
    let kind = match &machines.lender.resources {
        // These counts look at archetypes, not at entities.
        Some(_) if machines.ready.count() == machines.all.count() => return stalled.clear(),
        Some(_) => ProblemKind::MissingComponent,
        None => ProblemKind::MissingResource,
    };
    let now_stalled: Vec<_> =
        machines.all.iter().filter(|&entity| !machines.can_call(entity)).collect();
    for &entity in now_stalled.iter().filter(|&entity| !stalled.contains(entity)) {
        machines.lender.report(Problem::lack::<M>(entity, kind, "step"));
    }
    *stalled = now_stalled.into_iter().collect();
}
