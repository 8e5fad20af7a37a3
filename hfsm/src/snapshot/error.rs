use core::fmt;

use super::{Change, SnapshotKind, StateNames};

/// Why a snapshot could not be written or restored. The machine is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The buffer cannot hold the snapshot.
    BufferTooSmall {
        /// The snapshot's length in bytes.
        needed: usize,
    },
    /// The snapshot would be longer than 4 GiB.
    TooLarge,
    /// The data or payload of this state fails to serialise or to be read back, or has a running timer
    /// whose clock is not known.
    CannotSave(StateNames),
    /// The data or payload of this state nests more than 256 deep.
    TooDeep(StateNames),
    /// The bytes do not start as a snapshot does.
    NotASnapshot,
    /// The format has this version, which this release cannot read.
    UnknownVersion(u8),
    /// The snapshot is of this kind, and another was asked for.
    WrongKind(SnapshotKind),
    /// The end of the snapshot is missing.
    Truncated,
    /// More bytes follow the snapshot.
    TrailingBytes {
        /// Where the snapshot says that it ends.
        length: usize,
    },
    /// The checksum does not match.
    Corrupt,
    /// The checksum matches, but no machine could have written these bytes.
    Malformed,
    /// The fingerprint is that of another tree, and the snapshot has no names to go by.
    OtherTree,
    /// These states were active, and are gone. In a chart they may also have moved or changed kind.
    StatesDiffer(StateNames),
    /// The saved data, timers or payload of this state do not fit its present types.
    DataDiffers(StateNames),
    /// The snapshot needs an option that the machine lacks, or a longer plan.
    OptionDiffers {
        /// The option of [`machine`](macro@crate::machine).
        option: &'static str,
        /// The state that needs it.
        state: StateNames,
    },
    /// This build has no place for something else that the snapshot holds.
    WouldLose(Change),
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BufferTooSmall { needed } => {
                write!(f, "the buffer is too small: the snapshot needs {needed} bytes")
            }
            Self::TooLarge => f.write_str("the snapshot would be longer than 4 GiB"),
            Self::CannotSave(state) => write!(f, "the data of {state} cannot be serialised"),
            Self::TooDeep(state) => {
                write!(f, "the data of {state} nests too deep: the limit is 256")
            }
            Self::NotASnapshot => f.write_str("these bytes are not a snapshot"),
            Self::UnknownVersion(found) => {
                write!(f, "the snapshot has format version {found}, which this release cannot read")
            }
            Self::WrongKind(found) => write!(f, "this is another kind of snapshot: {found}"),
            Self::Truncated => f.write_str("the snapshot is truncated"),
            Self::TrailingBytes { length } => {
                write!(f, "the snapshot ends after {length} bytes, but more follow")
            }
            Self::Corrupt => f.write_str("the snapshot is corrupt: its checksum does not match"),
            Self::Malformed => f.write_str("the snapshot is malformed: no machine wrote it"),
            Self::OtherTree => f.write_str("the snapshot was made from another tree of states"),
            Self::StatesDiffer(states) => {
                write!(f, "saved states are gone, have moved or have changed kind: {states}")
            }
            Self::DataDiffers(state) => {
                write!(f, "the saved data of {state} does not fit its present type")
            }
            Self::OptionDiffers { option, state } => {
                write!(
                    f,
                    "the machine's option `{option}` does not allow what is saved for {state}"
                )
            }
            Self::WouldLose(change) => write!(f, "the restore would lose {change}"),
        }
    }
}

impl core::error::Error for SnapshotError {}
