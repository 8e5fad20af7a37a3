//! What a state can do through its context.

use core::fmt;
use core::ops::{Deref, DerefMut};

use super::entity::{Entity, Me, MessageOf, PublicOf, Roster, Shared};
use super::id::EntityId;
use super::kinds::HasKind;
use super::letter::Addressed;
use super::neighbours::Neighbours;
use super::outbox::Death;
use crate::{Clock, Dice};

impl<'a, E: Entity> Me<'a, E> {
    /// This entity's id.
    #[must_use]
    #[inline]
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// Who sent the message being handled. `None` for the world's owner, and outside a message.
    #[must_use]
    #[inline]
    pub fn sender(&self) -> Option<EntityId> {
        self.sender
    }

    /// The world's shared data.
    #[must_use]
    #[inline]
    pub fn shared(&self) -> &'a E::Shared {
        self.view.shared
    }

    /// Every entity's public state as it was when the frame began, this one's too.
    #[must_use]
    #[inline]
    pub fn roster(&self) -> &'a Roster<E::Shared> {
        self.view.roster
    }

    /// Finds entities by where they were when the frame began, this one too. It needs
    /// [`World::index_positions`](super::World::index_positions).
    #[must_use]
    #[inline]
    pub fn neighbours(&self) -> &'a Neighbours<'a, PublicOf<E>> {
        &self.view.neighbours
    }

    /// The number of frames before this one.
    #[must_use]
    #[inline]
    pub fn steps(&self) -> u64 {
        self.view.steps
    }

    /// Sends a message, which arrives in the next frame. One that is over the limit, or finds its
    /// receiver dead, is dropped and counted in a [`StepReport`](super::StepReport). To hear of a
    /// loss, implement [`Shared::undelivered`].
    #[inline]
    pub fn send(&mut self, to: EntityId, message: MessageOf<E>) {
        self.outbox.letters.push(self.id, Addressed { to, message }, self.outbox.limits.messages);
    }

    /// Adds an entity at the end of the frame, unless a limit or a constraint refuses it. To hear from
    /// the child, put [`id`](Self::id) in its data. To hear of a refusal, implement [`Entity::unspawned`].
    pub fn spawn<K: Entity<Shared = E::Shared, Machine: Default>, At>(&mut self, data: K)
    where
        <E::Shared as Shared>::Kinds: HasKind<K, At>,
    {
        self.spawn_with(data, K::Machine::default());
    }

    /// Like [`spawn`](Self::spawn), with a machine of your own making.
    pub fn spawn_with<K: Entity<Shared = E::Shared>, At>(&mut self, data: K, machine: K::Machine)
    where
        <E::Shared as Shared>::Kinds: HasKind<K, At>,
    {
        self.outbox.spawn(self.id, (data, machine));
    }

    /// Removes this entity at the end of the frame. It finishes its turn as usual, and then its machine
    /// leaves. What it sends and spawns meanwhile arrives.
    pub fn die(&mut self) {
        self.outbox.death.get_or_insert(Death::Leaving);
    }

    /// Like [`die`](Self::die), with no call of `leave`.
    pub fn die_silently(&mut self) {
        self.outbox.death = Some(Death::Silent);
    }

    /// Whether it has called [`die`](Self::die) in this frame, or is being despawned.
    #[must_use]
    pub fn is_dying(&self) -> bool {
        self.outbox.death.is_some()
    }
}

impl<E: Entity> Deref for Me<'_, E> {
    type Target = E;

    #[inline(always)]
    fn deref(&self) -> &E {
        self.data
    }
}

impl<E: Entity> DerefMut for Me<'_, E> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut E {
        self.data
    }
}

impl<E: Entity<Shared: Clock>> Clock for Me<'_, E> {
    type Instant = <E::Shared as Clock>::Instant;

    #[inline]
    fn now(&self) -> Self::Instant {
        self.view.shared.now()
    }
}

impl<E: Entity + Dice> Dice for Me<'_, E> {
    #[inline]
    fn roll(&mut self) -> u32 {
        self.data.roll()
    }
}

impl<E: Entity + fmt::Debug> fmt::Debug for Me<'_, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Me").field("id", &self.id).field("data", self.data).finish_non_exhaustive()
    }
}
