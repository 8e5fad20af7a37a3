//! The header and checksum around every snapshot but a compact one.

use super::checksum::crc32;
use super::{Reader, SnapshotError, SnapshotKind, Writer};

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

/// The version of a snapshot that [`Reader::open`] has accepted. It is 0 for bytes that are too short.
#[must_use]
pub fn version(bytes: &[u8]) -> u8 {
    bytes.get(VERSION_AT).copied().unwrap_or(0)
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

#[cfg(feature = "serde")]
impl Writer<'_> {
    /// Appends its dictionary. That is complete only at the end, so its length follows it.
    pub(crate) fn dictionary(&mut self) {
        let (dictionary, start) = (self.dictionary.take(), self.position());
        if let Some(dictionary) = dictionary {
            for name in dictionary.names() {
                self.text(name);
            }
        }
        self.bytes(&u32::try_from(self.position() - start).unwrap_or(u32::MAX).to_le_bytes());
    }
}

#[cfg(feature = "serde")]
impl<'a> Reader<'a> {
    /// Takes a dictionary from the end, if this `version` has any, and gives its names.
    pub(crate) fn dictionary<'s>(
        &mut self,
        version: u8,
        room: &'s mut [&'a str],
    ) -> Result<&'s [&'a str], super::Malformed> {
        use super::Malformed;

        if version == 1 {
            return Ok(&[]);
        }
        let (rest, &length) = self.rest().split_last_chunk().ok_or(Malformed)?;
        let start = rest.len().checked_sub(u32::from_le_bytes(length) as usize).ok_or(Malformed)?;
        let (mut count, mut block) = (0, Self::new(&rest[start..]));
        *self = Self::new(&rest[..start]);
        while !block.is_empty() {
            *room.get_mut(count).ok_or(Malformed)? = block.text()?;
            count += 1;
        }
        Ok(&room[..count])
    }
}
