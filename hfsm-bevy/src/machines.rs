//! Calls of machines by hand.

use std::fmt;

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::system::SystemParam;
use hfsm::Outcome;

use crate::behaviour::Behaviour;
use crate::call::Occasion;
use crate::lender::{Lender, Row};
use crate::me::Me;
use crate::problem::{Problem, ProblemKind};

/// A system parameter for calling the machines `M` by hand, with their contexts.
///
/// Requests and questions need no context: a plain `Query<&mut M>` serves for those. `M` must have
/// its [`MachinePlugin`](crate::MachinePlugin). `F` narrows the entities, as in a `Query`.
#[derive(SystemParam)]
pub struct Machines<'w, 's, M: Behaviour, F: QueryFilter + 'static = ()> {
    pub(crate) ready: Query<'w, 's, Row<M>, F>,
    /// Also those that lack components.
    pub(crate) all: Query<'w, 's, Entity, (With<M>, F)>,
    pub(crate) lender: Lender<'w, 's, M>,
}

impl<M: Behaviour, F: QueryFilter> Machines<'_, '_, M, F> {
    /// Runs `call` with the entity's machine and context: `|brain, me| brain.update(me)`. Markers,
    /// events and problems follow whatever it does.
    ///
    /// # Errors
    /// If the entity lacks the machine or a component, or the world a resource. Nothing is called.
    pub fn call<T>(
        &mut self,
        entity: Entity,
        call: impl FnOnce(&mut M, &mut Me<'_, M::Needs>) -> T,
    ) -> Result<T, Problem> {
        let mut result = None;
        let called = self.call_for(entity, Occasion::Other, |machine, me| {
            result = Some(call(machine, me));
            Outcome::NONE
        });
        let kind = called.err().unwrap_or(ProblemKind::NoMachine);
        result.ok_or_else(|| Problem::lack::<M>(entity, kind, "be called"))
    }

    /// The entities that have the machine.
    #[must_use]
    pub fn entities(&self) -> Vec<Entity> {
        self.all.iter().collect()
    }

    pub(crate) fn call_for(
        &mut self,
        entity: Entity,
        occasion: Occasion<'_>,
        body: impl FnOnce(&mut Mut<'_, M>, &mut Me<'_, M::Needs>) -> Outcome,
    ) -> Result<(), ProblemKind> {
        if let Ok(row) = self.ready.get_mut(entity) {
            return self.lender.call(row, occasion, body);
        }
        Err(self.lack(entity))
    }

    /// Why the entity has no row.
    pub(crate) fn lack(&self, entity: Entity) -> ProblemKind {
        if self.all.contains(entity) {
            ProblemKind::MissingComponent
        } else {
            ProblemKind::NoMachine
        }
    }

    pub(crate) fn can_call(&self, entity: Entity) -> bool {
        self.lender.resources.is_some() && self.ready.contains(entity)
    }
}

impl<M: Behaviour, F: QueryFilter> fmt::Debug for Machines<'_, '_, M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machines").finish_non_exhaustive()
    }
}
