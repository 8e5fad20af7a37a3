//! Lends each machine its context.

use std::fmt;
use std::time::Duration;

use bevy_ecs::entity::{Entities, EntityAllocator};
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, QueryFilter, QueryItem};
use bevy_ecs::system::{StaticSystemParam, SystemParam};
use bevy_ecs::world::CommandQueue;
use bevy_time::{Fixed, Time, Virtual};
use hfsm::{Outcome, Phase};

use crate::behaviour::{ComponentsOf, ResourcesOf};
use crate::me::Frame;
use crate::watch::Settings;
use crate::{Behaviour, Me, Problem, ProblemKind, Resources};

/// A system parameter for calling the machines `M` by hand, with their contexts.
///
/// Requests and questions need no context: a plain `Query<&mut M>` serves for those. `M` must have
/// its [`MachinePlugin`](crate::MachinePlugin). `F` narrows the entities, as in a `Query`.
#[derive(SystemParam)]
pub struct Machines<'w, 's, M: Behaviour, F: QueryFilter + 'static = ()> {
    /// The entity is always there. Fetched plainly, it would cost each step a branch.
    pub(crate) ready: Query<'w, 's, (Option<Entity>, &'static mut M, ComponentsOf<M>), F>,
    /// Also those that lack components.
    pub(crate) all: Query<'w, 's, Entity, (With<M>, F)>,
    pub(crate) resources: Option<StaticSystemParam<'w, 's, ResourcesOf<M>>>,
    pub(crate) queue: Deferred<'s, CommandQueue>,
    pub(crate) surroundings: Surroundings<'w, M>,
}

/// What a [`Frame`] is made from.
#[derive(SystemParam)]
pub struct Surroundings<'w, M: Behaviour> {
    pub settings: Res<'w, Settings<M>>,
    virtual_time: Option<Res<'w, Time<Virtual>>>,
    fixed_time: Option<Res<'w, Time<Fixed>>>,
    allocator: &'w EntityAllocator,
    entities: &'w Entities,
}

impl<M: Behaviour> Surroundings<'_, M> {
    /// The plain `Time` resource switches between two clocks in each frame, so a timer that an
    /// observer started by it could see time go backwards.
    pub fn time(&self) -> Option<Time> {
        if self.settings.phase == Phase::FixedTick {
            self.fixed_time.as_deref().map(Time::as_generic)
        } else {
            self.virtual_time.as_deref().map(Time::as_generic)
        }
    }

    pub(crate) fn frame(&self) -> Frame<'_> {
        Frame {
            time: self.time().unwrap_or_default(),
            allocator: self.allocator,
            entities: self.entities,
            journal: self.settings.journal(),
        }
    }
}

impl<M: Behaviour, F: QueryFilter> Machines<'_, '_, M, F> {
    /// Runs `call` with the entity's machine and context: `|brain, me| brain.update(me)`. Markers
    /// and [`StateChange`](crate::StateChange) follow whatever it does.
    ///
    /// # Errors
    /// If the entity lacks the machine or a component, or the world a resource. Nothing is called.
    pub fn call<T>(
        &mut self,
        entity: Entity,
        call: impl FnOnce(&mut M, &mut Me<'_, M::Needs>) -> T,
    ) -> Result<T, Problem> {
        let result = self.lend(entity, |mut machine, me| {
            let result = call(&mut machine, me);
            note_change(&*machine, me);
            result
        });
        result.map_err(|kind| Problem::lack::<M>(entity, kind, "be called"))
    }

    pub(crate) fn can_call(&self, entity: Entity) -> bool {
        self.resources.is_some() && self.ready.contains(entity)
    }

    /// Makes one of the plugin's own calls.
    pub(crate) fn drive(
        &mut self,
        entity: Entity,
        call: impl FnOnce(&mut M, &mut Me<'_, M::Needs>) -> Outcome,
    ) -> Result<(), ProblemKind> {
        self.lend(entity, |machine, me| drive(machine, me, call))
    }

    fn lend<T>(
        &mut self,
        entity: Entity,
        call: impl FnOnce(Mut<'_, M>, &mut Me<'_, M::Needs>) -> T,
    ) -> Result<T, ProblemKind> {
        let Ok((_, machine, components)) = self.ready.get_mut(entity) else {
            let has_machine = self.all.contains(entity);
            return Err(if has_machine {
                ProblemKind::MissingComponent
            } else {
                ProblemKind::NoMachine
            });
        };
        let resources = self.resources.as_deref_mut().ok_or(ProblemKind::MissingResource)?;
        let (resources, frame) = (ResourcesOf::<M>::lend(resources), self.surroundings.frame());
        Ok(call(machine, &mut Me::new(entity, components, resources, &frame, &mut self.queue)))
    }

    /// Steps every machine that has what it needs.
    pub(crate) fn step_all(&mut self) {
        let Some(resources) = self.resources.as_deref_mut() else { return };
        let (frame, queue) = (self.surroundings.frame(), &mut *self.queue);
        // `for_each` would wrap the step in a closure of its own, which is not inlined.
        self.ready.iter_mut().fold(
            (),
            #[inline(always)]
            |(), (entity, machine, components)| {
                let resources = ResourcesOf::<M>::lend(resources);
                let components = ComponentsOf::<M>::shrink(components);
                step(entity, machine, components, resources, &frame, queue);
            },
        );
    }

    pub(crate) fn now(&self) -> Duration {
        self.surroundings.time().unwrap_or_default().elapsed()
    }

    pub(crate) fn report(&mut self, problem: Problem) {
        problem.report(&mut self.surroundings.frame().commands(&mut self.queue));
    }
}

impl<M: Behaviour, F: QueryFilter> fmt::Debug for Machines<'_, '_, M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machines").finish_non_exhaustive()
    }
}

/// Steps one machine of many.
#[inline(always)]
pub(crate) fn step<'a, M: Behaviour>(
    entity: Option<Entity>,
    machine: Mut<'_, M>,
    components: QueryItem<'a, '_, ComponentsOf<M>>,
    resources: <ResourcesOf<M> as Resources>::Lent<'a>,
    frame: &'a Frame<'a>,
    queue: &'a mut CommandQueue,
) {
    let mut me =
        Me::new(entity.unwrap_or(Entity::PLACEHOLDER), components, resources, frame, queue);
    drive(machine, &mut me, M::step);
}

/// Makes a call and acts on its outcome. The component counts as changed only if a state was entered.
#[inline(always)]
fn drive<M: Behaviour>(
    mut machine: Mut<'_, M>,
    me: &mut Me<'_, M::Needs>,
    call: impl FnOnce(&mut M, &mut Me<'_, M::Needs>) -> Outcome,
) {
    let outcome = call(machine.bypass_change_detection(), me);
    // Most calls do nothing, and one test passes over them.
    if outcome == Outcome::NONE {
        return;
    }
    if outcome.changed() {
        note_change(&*machine, me);
        machine.set_changed();
    }
    if outcome.looped() || outcome.overflowed() {
        report_limit::<M>(me.entity(), outcome, &mut me.commands());
    }
    if outcome.errored() && !M::REPORTS_ERRORS {
        report_missing_value::<M>(me.entity(), &mut me.commands());
    }
}

#[inline(always)]
fn note_change<M: Behaviour>(machine: &M, me: &mut Me<'_, M::Needs>) {
    #[cold]
    #[inline(never)]
    fn note<M: Behaviour>(machine: &M, entity: Entity, frame: &Frame, queue: &mut CommandQueue) {
        if let Some(journal) = frame.journal {
            journal.note::<M>(entity, machine.named_states(), &mut frame.commands(queue));
        }
    }
    if me.frame.journal.is_some() {
        note(machine, me.entity(), me.frame, me.queue);
    }
}

#[cold]
fn report_missing_value<M>(entity: Entity, commands: &mut Commands) {
    let what = "refused a move that would have entered a scoped state with no value";
    Problem::new::<M>(entity, ProblemKind::MissingValue, what).report(commands);
}

#[cold]
fn report_limit<M>(entity: Entity, outcome: Outcome, commands: &mut Commands) {
    let what = format_args!("reached a limit, and dropped requests or events ({outcome})");
    Problem::new::<M>(entity, ProblemKind::Limit, what).report(commands);
}
