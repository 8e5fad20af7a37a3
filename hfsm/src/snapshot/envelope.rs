//! The header and checksum around every snapshot but a compact one.

use core::fmt;

use super::checksum::crc32;
use super::{Reader, SnapshotError, Writer};

pub const MAGIC: [u8; 4] = *b"HFSM";

/// The high half of a compact snapshot's first byte. The low half is the version.
pub const COMPACT_MAGIC: u8 = 0xC0;

// Where each field of the header starts.
const VERSION_AT: usize = 4;
pub const KIND_AT: usize = 5;
const FINGERPRINT_AT: usize = 6;
const LENGTH_AT: usize = 10;
const BODY_AT: usize = 14;

const CHECKSUM_LENGTH: usize = 4;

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

impl Writer<'_> {
    /// Appends a whole snapshot around what `body` writes. To nest it, put it in a
    /// [`block`](Self::block).
    ///
    /// # Errors
    /// Those of `body`, or if the snapshot is too large.
    pub fn envelope(
        &mut self,
        kind: SnapshotKind,
        fingerprint: u32,
        body: impl FnOnce(&mut Self) -> Result<(), SnapshotError>,
    ) -> Result<(), SnapshotError> {
        let start = self.position();
        self.bytes(&MAGIC);
        self.bytes(&[kind.version(), kind as u8]);
        self.bytes(&fingerprint.to_le_bytes());
        self.bytes(&[0; BODY_AT - LENGTH_AT]);
        body(self)?;
        let length = (self.position() - start).saturating_add(CHECKSUM_LENGTH);
        let length = u32::try_from(length).map_err(|_| SnapshotError::TooLarge)?;
        let checksum = self.written_since(start).map_or(0, |bytes| {
            bytes[LENGTH_AT..BODY_AT].copy_from_slice(&length.to_le_bytes());
            crc32(bytes)
        });
        self.bytes(&checksum.to_le_bytes());
        Ok(())
    }
}

/// The version of a snapshot that [`Reader::open`] has accepted.
#[must_use]
pub fn version(bytes: &[u8]) -> u8 {
    bytes[VERSION_AT]
}

impl<'a> Reader<'a> {
    /// Checks that `bytes` are one whole snapshot of this kind. Gives its fingerprint and its body.
    ///
    /// # Errors
    /// If they are not.
    pub fn open(bytes: &'a [u8], kind: SnapshotKind) -> Result<(u32, Self), SnapshotError> {
        if bytes.first() == Some(&(COMPACT_MAGIC | SnapshotKind::Compact.version())) {
            return Err(SnapshotError::WrongKind(SnapshotKind::Compact));
        }
        if !bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
            return Err(SnapshotError::NotASnapshot);
        }
        let found = bytes.get(KIND_AT).and_then(|&code| SnapshotKind::in_header(code));
        let known = 1..=found.unwrap_or(kind).version();
        if let Some(&version) = bytes.get(VERSION_AT).filter(|version| !known.contains(version)) {
            return Err(SnapshotError::UnknownVersion(version));
        }
        let word = |at: usize| {
            let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
            word.map(|&word| u32::from_le_bytes(word)).ok_or(SnapshotError::Truncated)
        };
        let length = usize::try_from(word(LENGTH_AT)?).map_err(|_| SnapshotError::Truncated)?;
        if length < BODY_AT + CHECKSUM_LENGTH {
            return Err(SnapshotError::Corrupt);
        }
        let end = length - CHECKSUM_LENGTH;
        if word(end)? != crc32(&bytes[..end]) {
            return Err(SnapshotError::Corrupt);
        }
        if bytes.len() > length {
            return Err(SnapshotError::TrailingBytes { length });
        }
        match found {
            Some(found) if found == kind => {
                Ok((word(FINGERPRINT_AT)?, Self::new(&bytes[BODY_AT..end])))
            }
            Some(found) => Err(SnapshotError::WrongKind(found)),
            None => Err(SnapshotError::Malformed),
        }
    }
}
