use core::fmt;
use core::ops::{Deref, DerefMut};

use super::outbox::Outbox;
use super::post::Letter;
use super::roster::Frame;
use super::{Entity, EntityId, HasKind, MessageOf, Roster, Shared};
use crate::{Clock, Dice};

/// The context of an entity's states. It dereferences to the entity's own data.
///
/// It is a [`Clock`] if the shared data is one, and [`Dice`] if the entity's data is. What
/// [`shared`](Self::shared) and [`roster`](Self::roster) return does not keep it borrowed.
pub struct Me<'a, E: Entity> {
    pub(super) data: &'a mut E,
    pub(super) id: EntityId,
    pub(super) sender: Option<EntityId>,
    pub(super) frame: &'a Frame<E::Shared>,
    pub(super) outbox: &'a mut Outbox<E::Shared>,
}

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
        &self.frame.shared
    }

    /// Every entity's public state as it was when the step began, this one's too.
    #[must_use]
    #[inline]
    pub fn roster(&self) -> &'a Roster<E::Shared> {
        &self.frame.roster
    }

    /// The number of steps before this one.
    #[must_use]
    #[inline]
    pub fn steps(&self) -> u64 {
        self.frame.steps
    }

    /// Sends a message, which arrives in the next step. One that is over the limit, or finds its
    /// receiver dead, is dropped and counted in a [`StepReport`](super::StepReport).
    #[inline]
    pub fn send(&mut self, to: EntityId, message: MessageOf<E>) {
        self.outbox.letters.push(self.id, Letter { to, message }, self.outbox.limits.messages);
    }

    /// Adds an entity at the end of the step, unless a limit or a constraint refuses it. To hear from
    /// the child, put [`id`](Self::id) in its data.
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
        let limit = self.outbox.limits.spawns;
        self.outbox.nursery::<K>().push(self.id, (data, machine), limit);
    }

    /// Removes this entity at the end of the step. Until then it goes on as usual, and what it sends
    /// arrives. Its machine is dropped without a call of `leave`.
    pub fn die(&mut self) {
        if !self.is_dying() {
            self.outbox.deaths.push(self.id);
        }
    }

    /// Whether it has called [`die`](Self::die) in this step.
    #[must_use]
    pub fn is_dying(&self) -> bool {
        self.outbox.deaths.last() == Some(&self.id)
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
        self.frame.shared.now()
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
