//! The traits by which a user describes a world.

use super::{Kinds, Me};
use crate::{Machine, Outcome, Runs};

/// The data that all entities of a [`World`](super::World) read, such as the map and the time.
/// It also names the types that they have in common.
pub trait Shared: Sized + Send + Sync + 'static {
    /// A tuple of the world's [`Entity`] types: `(Soldier, Door)`, or `(Soldier,)` for one.
    type Kinds: Kinds<Self>;

    /// What an entity shows to the others. Keep it small: it is made anew for each entity that steps.
    type Public: Clone + PartialEq + Send + Sync + 'static;

    /// What entities send each other, and so the `event` of their machines.
    type Message: Send + Sync + 'static;
}

/// A kind of entity. The type itself is one entity's private data.
///
/// It and its machine are cloned only where a constraint may have to undo their work.
pub trait Entity: Clone + Send + Sync + 'static {
    /// The shared data of its world, which must list this type in [`Shared::Kinds`].
    type Shared: Shared;

    /// A `Clone` machine declared with `context = Me<'_, Self>` and the world's message as its
    /// `event`, or any other [`Behaviour`].
    type Machine: Behaviour<Self>;

    /// A reactive entity is never updated, and costs nothing until a message comes.
    const REACTIVE: bool = false;

    /// What this type was called in earlier builds, without its modules. A snapshot knows a kind by its name.
    const FORMER_NAMES: &'static [&'static str] = &[];

    /// What the others see of it. A machine is not entered until its entity's first step.
    fn public(&self, machine: &Self::Machine) -> PublicOf<Self>;
}

/// The public state in the world of `E`.
pub type PublicOf<E> = <<E as Entity>::Shared as Shared>::Public;

/// The message in the world of `E`.
pub type MessageOf<E> = <<E as Entity>::Shared as Shared>::Message;

/// What drives an entity. Machines have it already; implement it for anything else, such as a
/// wrapper round a chart's instance.
///
/// A constraint can undo any call, so each of them must first enter a behaviour that is not entered.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot drive the entity `{E}`",
    note = "declare it with `#[hfsm::machine(context = Me<'_, {E}>, event = ..)]` and `#[derive(Clone)]`",
    note = "its event must be the `Message` of the world"
)]
pub trait Behaviour<E: Entity>: Clone + Send + Sync + 'static {
    /// Called first in the step after a spawn or an [`edit`](super::World::edit).
    fn apply(&mut self, me: &mut Me<'_, E>) -> Outcome;

    /// Called for each message.
    fn react(&mut self, message: &MessageOf<E>, me: &mut Me<'_, E>) -> Outcome;

    /// Called last in each step, unless the entity is [reactive](Entity::REACTIVE).
    fn update(&mut self, me: &mut Me<'_, E>) -> Outcome;
}

impl<E: Entity, M> Behaviour<E> for M
where
    M: for<'e> Machine<Event<'e> = MessageOf<E>>
        + for<'a> Runs<Me<'a, E>>
        + Clone
        + Send
        + Sync
        + 'static,
{
    #[inline]
    fn apply(&mut self, me: &mut Me<'_, E>) -> Outcome {
        Runs::apply(self, me)
    }

    #[inline(always)]
    fn react(&mut self, message: &MessageOf<E>, me: &mut Me<'_, E>) -> Outcome {
        Runs::react(self, message, me)
    }

    #[inline(always)]
    fn update(&mut self, me: &mut Me<'_, E>) -> Outcome {
        Runs::update(self, me)
    }
}
