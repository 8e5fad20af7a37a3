//! Saves a machine as bytes and restores it. `docs/snapshots.md` gives the formats.
//!
//! In layers, from the bottom up:
//!
//! 1. `names`, `change`, `kind`, `error`, `dictionary`, `ids`, `bytes`, `checksum` and `envelope`: what every kind of snapshot is built from.
//! 2. `reading` and `timers`: timers as plain numbers, and the hooks that reach them.
//! 3. `value` and `input`: users' data, and what a restore does about a loss.
//! 4. `format`: the layout of machines and crowds, in both versions.
//! 5. `compact`, `machine` and `describe`: what users call.

mod bytes;
mod change;
mod checksum;
mod compact;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod describe;
#[cfg(feature = "serde")]
pub mod dictionary;
pub mod envelope;
mod error;
#[cfg(feature = "serde")]
#[cfg_attr(not(feature = "crowd"), allow(dead_code, reason = "parts of it are for worlds"))]
pub mod format;
#[cfg(all(feature = "serde", feature = "std"))]
mod ids;
#[cfg(feature = "serde")]
pub mod input;
mod kind;
#[cfg(feature = "serde")]
pub mod machine;
mod names;
#[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only full snapshots save timers"))]
pub mod reading;
#[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only full snapshots save timers"))]
mod timers;
#[cfg(feature = "serde")]
pub mod value;

pub use bytes::{Malformed, Reader, Writer};
pub use change::{Change, ChangeKind};
pub use checksum::fingerprint;
pub use compact::CompactSnapshot;
#[cfg(all(feature = "serde", feature = "alloc"))]
pub use describe::describe_snapshot;
pub use error::SnapshotError;
pub use kind::SnapshotKind;
#[cfg(feature = "serde")]
pub use machine::Snapshots;
pub use names::StateNames;
pub use timers::{Edit, TimerReader, TimerSource, TimerWriter};

/// Whether the states hear of a restore. Guards are never asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Restore {
    /// No callback runs. For saved games, where the world is restored too.
    Silent,
    /// What is no longer active gets `leave`, with its old data, and what newly is gets `enter`, with
    /// its restored data. For a late joiner, whose world has yet to match the states.
    ///
    /// Events that these callbacks raise are dropped: the saved machine has already handled them.
    WithCallbacks,
}

/// What generated code builds snapshots from.
#[cfg(feature = "serde")]
pub mod exports {
    pub use super::machine::access::{
        Access, After, Codec, PayloadVisitor, SavedData, Scoped, StateVisitor, codec,
    };
    pub use super::{machine::mapping::Link, reading::Reading, value::Data};
    pub use crate::mixins::{ClockOf, ContextClock, SavedRow};
}
