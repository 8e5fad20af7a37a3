//! The context that states are lent.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bevy_ecs::entity::{Entities, EntityAllocator};
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryData, QueryItem, ReleaseStateQueryData};
use bevy_ecs::world::CommandQueue;
use bevy_time::Time;
use hfsm::{Clock, Dice, Outcome};

use crate::resources::Resources;

/// Says what a machine's states need from the world. Implement it for the machine.
///
/// Write `'static` for every lifetime here. Bevy's rules of access apply as in a system that has
/// `Query<(&mut Machine, Components)>` and the resources as parameters.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say what its states need from the world",
    note = "add `impl EntityContext for {Self} {{ type Components = (); type Resources = (); }}`"
)]
pub trait EntityContext: Send + Sync + 'static {
    /// The entity's own components, as in a `Query`: one reference, a tuple, or a struct that
    /// derives `QueryData`.
    type Components: IterQueryData + ReleaseStateQueryData + 'static;

    /// The rest of the world: a [`Param`](crate::Param) of any system parameter, or other [`Resources`].
    type Resources: Resources;
}

/// Makes [`Me`] the [`Dice`] of `Random` composites.
pub trait EntityDice: EntityContext + Sized {
    /// The next random number, from a generator in a component or a resource.
    fn roll(me: &mut Me<'_, Self>) -> u32;
}

/// The context of an entity's states. It dereferences to the entity's components, and is a
/// [`Clock`] that tells seconds as an `f64`.
pub struct Me<'a, C: EntityContext> {
    /// The entity's [components](EntityContext::Components). Name this field to borrow them beside
    /// the resources.
    pub components: QueryItem<'a, 'static, C::Components>,
    /// The [resources](EntityContext::Resources).
    pub resources: <C::Resources as Resources>::Lent<'a>,
    /// Unwrapped only when it is asked for, so that other steps do not load it.
    entity: Option<Entity>,
    pub(crate) frame: &'a Frame<'a>,
    pub(crate) queue: &'a mut CommandQueue,
    /// That of all calls of the machine with this context, whoever made them.
    pub(crate) outcome: Outcome,
}

/// What is the same for every entity in one run of a system.
pub struct Frame<'a> {
    /// A copy, which a step reads with one load.
    pub time: Time,
    pub allocator: &'a EntityAllocator,
    pub entities: &'a Entities,
}

impl<'a, C: EntityContext> Me<'a, C> {
    #[inline(always)]
    pub(crate) fn new<'w: 'a>(
        entity: Option<Entity>,
        components: QueryItem<'w, '_, C::Components>,
        resources: <C::Resources as Resources>::Lent<'a>,
        frame: &'a Frame<'a>,
        queue: &'a mut CommandQueue,
    ) -> Self {
        let components = C::Components::shrink(C::Components::release_state(components));
        Self { components, resources, entity, frame, queue, outcome: Outcome::NONE }
    }

    /// The entity that has the machine.
    #[must_use]
    #[inline]
    pub fn entity(&self) -> Entity {
        self.entity.unwrap_or(Entity::PLACEHOLDER)
    }

    /// Bevy's virtual time, or its fixed or real time if the plugin says so, whichever schedule makes
    /// this call. Its delta is that of one frame or tick, even at an interval.
    #[must_use]
    #[inline]
    pub fn time(&self) -> &'a Time {
        &self.frame.time
    }

    /// Commands, which apply after the system or observer that makes this call.
    ///
    /// The entity may be gone by then, as it always is after the `leave` of a despawn. Use
    /// `try_insert` and its kin there.
    #[inline]
    pub fn commands(&mut self) -> Commands<'a, '_> {
        self.frame.commands(self.queue)
    }
}

impl<'a> Frame<'a> {
    #[inline]
    pub fn commands<'q>(&self, queue: &'q mut CommandQueue) -> Commands<'a, 'q> {
        Commands::new_from_entities(queue, self.allocator, self.entities)
    }
}

impl<'a, C: EntityContext> Deref for Me<'a, C> {
    type Target = QueryItem<'a, 'static, C::Components>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.components
    }
}

impl<C: EntityContext> DerefMut for Me<'_, C> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.components
    }
}

impl<C: EntityContext> Clock for Me<'_, C> {
    type Instant = f64;

    #[inline]
    fn now(&self) -> f64 {
        self.frame.time.elapsed_secs_f64()
    }
}

impl<C: EntityDice> Dice for Me<'_, C> {
    #[inline]
    fn roll(&mut self) -> u32 {
        C::roll(self)
    }
}

impl<C: EntityContext> fmt::Debug for Me<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Me").field("entity", &self.entity()).finish_non_exhaustive()
    }
}
