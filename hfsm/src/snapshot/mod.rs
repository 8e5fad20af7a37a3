//! Saves a machine as bytes and restores it. `docs/snapshots.md` gives the format.
//!
//! `bytes`, `envelope`, `names` and `sets` know only a [`Tree`](crate::Tree), so that other kinds of
//! snapshot can be built from them. `position`, `plans` and `implied` read a typed machine's storage.

mod bytes;
mod checksum;
mod compact;
#[cfg(feature = "serde")]
mod data;
mod envelope;
mod error;
#[cfg(feature = "serde")]
mod full;
#[cfg(feature = "serde")]
mod implied;
mod names;
#[cfg(feature = "serde")]
mod plans;
#[cfg(feature = "serde")]
mod position;
mod sets;
#[cfg(feature = "serde")]
mod states;
mod timers;

pub use bytes::{Malformed, Reader, Writer};
pub use compact::CompactSnapshot;
pub use envelope::SnapshotKind;
pub use error::{SnapshotError, StateNames};
#[cfg(feature = "serde")]
pub use full::Snapshots;
pub use names::Mapping;
pub use timers::{TimerReader, TimerSource, TimerWriter};

/// Whether the states hear of a restore. Guards are never asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Restore {
    /// No callback runs. For rollback and saved games, where the world is restored too.
    Silent,
    /// What is no longer active gets `leave`, with its old data, and what newly is gets `enter`, with
    /// its restored data. For a late joiner, whose world has yet to match the states.
    ///
    /// Events that these callbacks raise are dropped: the saved machine has already handled them.
    WithCallbacks,
}

/// What crowds, charts and generated code build snapshots from.
pub mod exports {
    pub use super::bytes::{Malformed, Reader, Writer};
    pub use super::checksum::fingerprint;
    #[cfg(feature = "serde")]
    pub use super::data::{Data, PayloadErrand, SavedData, StateErrand};
    #[cfg(feature = "serde")]
    pub use super::full::{Decoded, encode_machine};
    pub use super::names::{Link, Mapping};
}
