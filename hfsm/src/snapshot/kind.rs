use core::fmt;

/// What a snapshot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SnapshotKind {
    /// A [`CompactSnapshot`](crate::CompactSnapshot).
    Compact = 0,
    /// All of one machine.
    Machine = 1,
    /// The world of a crowd.
    Crowd = 2,
    /// A running statechart.
    Chart = 3,
}

impl SnapshotKind {
    /// The version of the format that this release writes. It reads all from 1 up to that.
    pub(crate) const fn version(self) -> u8 {
        match self {
            Self::Compact => 1,
            Self::Machine | Self::Crowd | Self::Chart => 2,
        }
    }

    pub(super) fn in_header(code: u8) -> Option<Self> {
        [Self::Machine, Self::Crowd, Self::Chart].into_iter().find(|&kind| kind as u8 == code)
    }
}

impl fmt::Display for SnapshotKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Compact => "a compact one",
            Self::Machine => "a full one of a machine",
            Self::Crowd => "one of a crowd",
            Self::Chart => "one of a chart",
        })
    }
}
