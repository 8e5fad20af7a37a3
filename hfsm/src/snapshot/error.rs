use core::fmt;

use super::envelope::{SnapshotKind, VERSION};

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
    /// The data or payload of this state failed to serialise.
    CannotSave(StateNames),
    /// The machine is in a passing condition that the format has no room for.
    CannotHold {
        /// The condition, in words.
        what: &'static str,
        /// The state that is in it.
        state: StateNames,
    },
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
    /// These saved states are gone, lie in another region, or head another kind of region.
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
}

#[cfg(feature = "serde")]
impl SnapshotError {
    pub(crate) fn lacks(option: &'static str, state: crate::StateInfo<'_>) -> Self {
        Self::OptionDiffers { option, state: StateNames::of(state.name()) }
    }

    pub(crate) fn cannot_hold(what: &'static str, state: crate::StateInfo<'_>) -> Self {
        Self::CannotHold { what, state: StateNames::of(state.name()) }
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BufferTooSmall { needed } => {
                write!(f, "the buffer is too small: the snapshot needs {needed} bytes")
            }
            Self::TooLarge => f.write_str("the snapshot would be longer than 4 GiB"),
            Self::CannotSave(state) => write!(f, "the data of {state} cannot be serialised"),
            Self::CannotHold { what, state } => {
                write!(f, "a snapshot cannot hold {what}, as {state} has now")
            }
            Self::NotASnapshot => f.write_str("these bytes are not a snapshot"),
            Self::UnknownVersion(found) => {
                write!(f, "the snapshot has format version {found}; this release reads {VERSION}")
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
        }
    }
}

impl core::error::Error for SnapshotError {}

/// The bytes of text in an error. With more, every `Result` that holds one would be slow to pass.
const ROOM: usize = 96;

/// The states that a [`SnapshotError`] is about.
///
/// It holds 96 bytes of names without allocating, and counts those that do not fit. A first name
/// that is longer is cut short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StateNames {
    /// Each name is followed by a zero.
    text: [u8; ROOM],
    used: u8,
    omitted: u16,
}

impl StateNames {
    pub(crate) const NONE: Self = Self { text: [0; ROOM], used: 0, omitted: 0 };

    /// One name, for an error of your own making. Collect an iterator for several.
    #[must_use]
    pub fn of(name: &str) -> Self {
        Self::from_iter([name])
    }

    pub(crate) fn push(&mut self, name: &str) {
        let start = usize::from(self.used);
        if start > 0 && start + name.len() >= ROOM {
            self.omitted = self.omitted.saturating_add(1);
            return;
        }
        let length = (0..ROOM).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
        self.text[start..start + length].copy_from_slice(&name.as_bytes()[..length]);
        self.used = u8::try_from(start + length + 1).unwrap_or(u8::MAX);
    }

    /// The names that fit.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        core::str::from_utf8(&self.text[..self.used.into()]).unwrap_or("").split_terminator('\0')
    }

    /// How many more there are.
    #[must_use]
    pub fn omitted(&self) -> usize {
        self.omitted.into()
    }
}

impl<'a> FromIterator<&'a str> for StateNames {
    fn from_iter<I: IntoIterator<Item = &'a str>>(all: I) -> Self {
        let mut names = Self::NONE;
        all.into_iter().for_each(|name| names.push(name));
        names
    }
}

impl fmt::Display for StateNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, name) in self.iter().enumerate() {
            // The names come from a file, and may hold control characters.
            write!(f, "{}`{}`", if index == 0 { "" } else { ", " }, name.escape_debug())?;
        }
        if self.omitted > 0 { write!(f, " and {} more", self.omitted) } else { Ok(()) }
    }
}

impl fmt::Debug for StateNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
