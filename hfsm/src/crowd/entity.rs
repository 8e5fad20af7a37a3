//! The traits by which a user describes a world, and the types that they name and that name them.

use core::time::Duration;

use super::id::EntityId;
use super::neighbours::Neighbours;
use super::outbox::Outbox;
use super::report::Loss;
use super::storage::Storage;
use crate::{Machine, Outcome, Runs, engine};

/// The data that all entities of a [`World`](super::World) read, such as the map and the time.
/// It also names the types that they have in common.
pub trait Shared: Sized + Send + Sync + 'static {
    /// A tuple of the world's [`Entity`] types: `(Soldier, Door)`, or `(Soldier,)` for one.
    type Kinds: Kinds<Self>;

    /// What an entity shows to the others. Keep it small: it is made anew for each entity that steps.
    type Public: Clone + PartialEq + Send + Sync + 'static;

    /// What entities send each other, and so the `event` of their machines.
    type Message: Send + Sync + 'static;

    /// What to tell an entity whose `message` came to nothing; by default, nothing.
    ///
    /// It gets the answer in the next frame, with the intended receiver as the [sender](Me::sender), and again
    /// if it is rolled back then. Messages over [`Limits::messages`](super::Limits) are only counted.
    #[must_use]
    fn undelivered(message: &Self::Message, loss: Loss) -> Option<Self::Message> {
        let _ = (message, loss);
        None
    }
}

/// A tuple of one to sixteen [`Entity`] types that share `S`. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of the entities of `{S}`",
    note = "write `(Soldier, Door)`, or `(Soldier,)` for one kind"
)]
pub trait Kinds<S: Shared>: KindList<S> {}

pub trait KindList<S: Shared> {
    fn visit(visitor: &mut impl KindVisitor<S>);
}

pub trait KindVisitor<S: Shared> {
    fn kind<E: Entity<Shared = S>>(&mut self);
}

/// A kind of entity. The type itself is one entity's private data.
///
/// It and its machine are cloned where a constraint may have to undo their work, for an
/// [`edit`](super::World::edit), and to ask a sleeper for its [deadline](Behaviour::next_due).
pub trait Entity: Clone + Send + Sync + 'static {
    /// The shared data of its world, which must list this type in [`Shared::Kinds`].
    type Shared: Shared;

    /// A `Clone` machine declared with `context = Me<'_, Self>` and the world's message as its
    /// `event`, or any other [`Behaviour`].
    type Machine: Behaviour<Self>;

    /// A reactive entity costs nothing until a message comes or a timer runs out. Only a timer updates it.
    const REACTIVE: bool = false;

    /// What this type was called in earlier builds, without its modules. A snapshot knows a kind by its name.
    const FORMER_NAMES: &'static [&'static str] = &[];

    /// What the others see of it. A machine is not entered until its entity's first frame.
    fn public(&self, machine: &Self::Machine) -> PublicOf<Self>;

    /// What to tell the parent if the spawn of this entity is dropped; by default, nothing.
    ///
    /// It arrives as [`Shared::undelivered`] does, from the parent itself. Spawns over
    /// [`Limits::spawns`](super::Limits) are only counted.
    fn unspawned(&self, loss: Loss) -> Option<MessageOf<Self>> {
        let _ = loss;
        None
    }
}

/// The public state in the world of `E`.
pub type PublicOf<E> = <<E as Entity>::Shared as Shared>::Public;

/// The message in the world of `E`.
pub type MessageOf<E> = <<E as Entity>::Shared as Shared>::Message;

/// What drives an entity. Machines have it already; implement it for anything else, such as a
/// wrapper round a chart's instance.
///
/// A constraint can undo any call, so `apply`, `react` and `update` must first enter a behaviour that is not entered.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot drive the entity `{E}`",
    note = "declare it with `#[hfsm::machine(context = Me<'_, {E}>, event = ..)]` and `#[derive(Clone)]`",
    note = "its event must be the `Message` of the world"
)]
pub trait Behaviour<E: Entity>: Clone + Send + Sync + 'static {
    /// Called first in the frame after a spawn or an [`edit`](super::World::edit).
    fn apply(&mut self, me: &mut Me<'_, E>) -> Outcome;

    /// Called for each message.
    fn react(&mut self, message: &MessageOf<E>, me: &mut Me<'_, E>) -> Outcome;

    /// Called last in each frame; for a [reactive](Entity::REACTIVE) entity, only if [`next_due`](Self::next_due) is zero.
    fn update(&mut self, me: &mut Me<'_, E>) -> Outcome;

    /// Called when the entity dies or is despawned, unless silently.
    fn leave(&mut self, me: &mut Me<'_, E>) {
        let _ = me;
    }

    /// How long a reactive entity may sleep from now; by default, for ever. A clock that counts ticks can
    /// call each a nanosecond. It must fall as time passes, by one clock for all entities of a kind.
    ///
    /// It is called after the entity's messages. The world also calls it on a copy of a sleeper, to learn how
    /// much time has passed.
    fn next_due(&mut self, me: &mut Me<'_, E>) -> Option<Duration> {
        let _ = me;
        None
    }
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

    fn leave(&mut self, me: &mut Me<'_, E>) {
        Runs::leave(self, me);
    }

    #[inline]
    fn next_due(&mut self, me: &mut Me<'_, E>) -> Option<Duration> {
        engine::deadlines(self.parts(), &*me).map_or(Some(Duration::ZERO), |it| it.sleep)
    }
}

/// The context of an entity's states. It dereferences to the entity's own data.
///
/// It is a [`Clock`](crate::Clock) if the shared data is one, and [`Dice`](crate::Dice) if the entity's data is. What
/// [`shared`](Self::shared) and [`roster`](Self::roster) return does not keep it borrowed.
pub struct Me<'a, E: Entity> {
    pub(super) data: &'a mut E,
    pub(super) id: EntityId,
    pub(super) sender: Option<EntityId>,
    pub(super) view: &'a View<'a, E::Shared>,
    pub(super) outbox: &'a mut Outbox<MessageOf<E>>,
}

/// The public state of every entity, as it was when the frame began.
///
/// The order of iteration is arbitrary, but the same in every run.
pub struct Roster<S: Shared>(pub(super) Storage<S::Public>);

/// All that an entity can read of its world.
pub struct View<'a, S: Shared> {
    pub shared: &'a S,
    pub roster: &'a Roster<S>,
    pub neighbours: Neighbours<'a, S::Public>,
    pub steps: u64,
}
