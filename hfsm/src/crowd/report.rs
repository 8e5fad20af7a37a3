//! What a frame may do, and what it did.

use crate::Outcome;

/// The bounds that stop a storm. What goes over them is dropped, and counted in the [`StepReport`].
///
/// The entities with the lowest ids are served first. A value above 2²⁹ counts as 2²⁹.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// The messages that entities send in one frame; 4,194,304 by default. The owner may send as many
    /// again.
    pub messages: usize,
    /// The spawns of each kind that entities ask for in one frame; 1,048,576 by default.
    pub spawns: usize,
    /// The entities in the world; 16,777,216 by default. A death makes room from the next frame on.
    pub entities: usize,
    /// The frames in a row that [`finish_within`](super::World::finish_within) skips before it
    /// waits; 3 by default.
    pub skipped_frames: usize,
}

impl Limits {
    /// Keeps every count within the 31 bits that link letters.
    pub(super) fn clamped(self) -> Self {
        let [messages, spawns, entities] =
            [self.messages, self.spawns, self.entities].map(|limit| limit.min(1 << 29));
        Self { messages, spawns, entities, ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { messages: 1 << 22, spawns: 1 << 20, entities: 1 << 24, skipped_frames: 3 }
    }
}

/// Why a message or a spawn came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The receiver was dead.
    Dead,
    /// It broke a local constraint.
    Rejected,
    /// A global constraint rolled back the receiver, or dropped the spawn.
    RolledBack,
    /// The world had reached [`Limits::entities`].
    Full,
}

/// What happened in one frame. It is the same on any number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StepReport {
    /// The outcomes of all calls of all machines together, the undone ones too.
    pub outcome: Outcome,
    /// Messages that reached a living entity.
    pub delivered: usize,
    /// Messages dropped because their receiver was dead.
    pub undeliverable: usize,
    /// Entities that other entities added.
    pub spawned: usize,
    /// Entities that removed themselves.
    pub died: usize,
    /// Messages, updates and entries undone by a local constraint.
    pub rejected: usize,
    /// Entities rolled back by a global constraint.
    pub rolled_back: usize,
    /// Delivered messages whose receiver was then rolled back.
    pub discarded: usize,
    /// Spawns dropped because they broke a constraint or their parent was rolled back.
    pub dropped_spawns: usize,
    /// Groups that still break a global constraint. See [`violators`](super::World::violators).
    pub violations: usize,
    /// Messages dropped at [`Limits::messages`].
    pub messages_over_limit: usize,
    /// Spawns dropped at [`Limits::spawns`] or [`Limits::entities`].
    pub spawns_over_limit: usize,
}
