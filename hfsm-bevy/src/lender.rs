//! Lends each machine its context.

use bevy_ecs::entity::{Entities, EntityAllocator};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_ecs::system::{StaticSystemParam, SystemParam};
use bevy_ecs::world::CommandQueue;
use hfsm::Outcome;

use crate::behaviour::{Behaviour, ComponentsOf, ResourcesOf};
use crate::call::{Occasion, call};
use crate::journal::Origin;
use crate::me::{Frame, Me};
use crate::problem::{Problem, ProblemKind};
use crate::resources::Resources;
use crate::runtime::Runtime;

/// The entity is always there. Fetched plainly, it would cost each step a branch.
pub type Row<M> = (Option<Entity>, &'static mut M, ComponentsOf<M>);

/// All of a context that is not the entity's own.
#[derive(SystemParam)]
pub struct Lender<'w, 's, M: Behaviour> {
    pub resources: Option<StaticSystemParam<'w, 's, ResourcesOf<M>>>,
    pub queue: Deferred<'s, CommandQueue>,
    pub surroundings: Surroundings<'w, M>,
}

/// What a [`Frame`] is made from.
#[derive(SystemParam)]
pub struct Surroundings<'w, M: Behaviour> {
    pub runtime: Res<'w, Runtime<M>>,
    allocator: &'w EntityAllocator,
    entities: &'w Entities,
}

impl<M: Behaviour> Surroundings<'_, M> {
    pub fn frame(&self) -> Frame<'_> {
        Frame { time: self.runtime.clock.time, allocator: self.allocator, entities: self.entities }
    }
}

impl<M: Behaviour> Lender<'_, '_, M> {
    /// Gives the machine and its context to `borrower`, after any restore that waits for them.
    #[inline]
    pub fn lend<T>(
        &mut self,
        (entity, mut machine, components): QueryItem<'_, '_, Row<M>>,
        borrower: impl FnOnce(&Runtime<M>, &mut Mut<'_, M>, &mut Me<'_, M::Needs>) -> T,
    ) -> Result<T, ProblemKind> {
        let Some(resources) = &mut self.resources else { return Err(ProblemKind::MissingResource) };
        let (runtime, frame) = (&*self.surroundings.runtime, self.surroundings.frame());
        let resources = ResourcesOf::<M>::lend(&mut **resources);
        let me = &mut Me::<M::Needs>::new(entity, components, resources, &frame, &mut self.queue);
        if let Some(restore) = runtime.take_restorer(me.entity()) {
            restore(&mut machine, me);
            if let Some(journal) = &runtime.journal {
                let origin = Origin { is_silent: true, ..Origin::default() };
                journal.note(me.entity(), Some(&*machine), origin, &mut me.commands());
            }
        }
        Ok(borrower(runtime, &mut machine, me))
    }

    /// Makes a call, acts on its outcome, and sets the machine's next wake.
    #[inline]
    pub fn call(
        &mut self,
        row: QueryItem<'_, '_, Row<M>>,
        occasion: Occasion<'_>,
        body: impl FnOnce(&mut Mut<'_, M>, &mut Me<'_, M::Needs>) -> Outcome,
    ) -> Result<(), ProblemKind> {
        self.lend(row, |runtime, machine, me| {
            call(runtime, occasion, machine, me, body);
            if runtime.wakes.is_some() {
                let (now, sleep) = (me.time().elapsed(), M::next_due(machine, me));
                if let Some(mut wakes) = runtime.wakes() {
                    if let Occasion::Event(_) = occasion {
                        wakes.note_event(me.entity(), now);
                    }
                    wakes.note_call(me.entity(), now, sleep);
                }
            }
        })
    }

    /// Enters a machine that has just come, unless it is entered.
    pub fn start(&mut self, row: QueryItem<'_, '_, Row<M>>) -> Result<(), ProblemKind> {
        self.call(row, Occasion::Other, |machine, me| {
            M::enter(machine.bypass_change_detection(), me)
        })
    }

    pub fn commands(&mut self) -> Commands<'_, '_> {
        self.surroundings.frame().commands(&mut self.queue)
    }

    pub fn report(&mut self, problem: Problem) {
        problem.report(&mut self.commands());
    }
}
