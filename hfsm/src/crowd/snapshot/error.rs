use core::fmt;

use crate::SnapshotError;
use crate::crowd::error::Error;
use crate::snapshot::Malformed;

/// Why a [`World`](crate::crowd::World) could not be saved or restored. It is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldSnapshotError {
    /// A frame is in flight or has panicked, or the saved entities break a limit or a constraint.
    World(Error),
    /// The bytes are at fault, or a value failed to serialise.
    Snapshot(SnapshotError),
}

impl From<Error> for WorldSnapshotError {
    fn from(error: Error) -> Self {
        Self::World(error)
    }
}

impl From<SnapshotError> for WorldSnapshotError {
    fn from(error: SnapshotError) -> Self {
        Self::Snapshot(error)
    }
}

impl From<Malformed> for WorldSnapshotError {
    fn from(error: Malformed) -> Self {
        Self::Snapshot(error.into())
    }
}

impl fmt::Display for WorldSnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::World(error) => error.fmt(f),
            Self::Snapshot(error) => error.fmt(f),
        }
    }
}

// It displays as the error that it holds, so that is not its source too.
impl core::error::Error for WorldSnapshotError {}
