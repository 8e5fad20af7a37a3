//! A hash that is the same in every build and release, since keys and snapshots hold it.

/// 64-bit FNV-1a.
#[derive(Clone, Copy)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub const fn of(text: &str) -> Self {
        Self(0xCBF2_9CE4_8422_2325).and(text)
    }

    /// Each text ends in a byte that no text has, so that where they are split counts.
    pub const fn and(self, text: &str) -> Self {
        self.and_bytes(text.as_bytes()).and_bytes(&[0xFF])
    }

    pub const fn and_number(self, number: u64) -> Self {
        self.and_bytes(&number.to_le_bytes())
    }

    pub const fn and_bytes(mut self, mut bytes: &[u8]) -> Self {
        while let [first, others @ ..] = bytes {
            (self.0, bytes) = ((self.0 ^ *first as u64).wrapping_mul(0x0100_0000_01B3), others);
        }
        self
    }
}
