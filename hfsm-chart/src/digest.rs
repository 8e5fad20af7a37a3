//! A hash that is the same in every build and release, since keys and snapshots hold it.

use std::hash::Hasher;

use fnv::FnvHasher;

/// 64-bit FNV-1a.
#[derive(Clone, Copy)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn of(text: &str) -> Self {
        Self(FnvHasher::default().finish()).and(text)
    }

    /// Each text ends in a byte that no text has, so that where they are split counts.
    pub fn and(self, text: &str) -> Self {
        self.and_bytes(text.as_bytes()).and_bytes(&[0xFF])
    }

    pub fn and_number(self, number: u64) -> Self {
        self.and_bytes(&number.to_le_bytes())
    }

    pub fn and_bytes(self, bytes: &[u8]) -> Self {
        let mut hasher = FnvHasher::with_key(self.0);
        hasher.write(bytes);
        Self(hasher.finish())
    }
}
