//! Numbers and length-prefixed blocks, to and from bytes.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::SnapshotError;
#[cfg(feature = "serde")]
use super::dictionary::Dictionary;
#[cfg(all(feature = "serde", feature = "std"))]
use super::ids::Ids;

/// Appends bytes. Past the end of a fixed buffer it only counts, so that
/// [`finish`](Self::finish) can tell how much room is needed.
pub struct Writer<'a> {
    buffer: Buffer<'a>,
    length: usize,
    /// Where the names of fields go, if they are not written in place.
    #[cfg(feature = "serde")]
    pub(super) dictionary: Option<Dictionary<'a, 'static>>,
    /// Where ids are noted, if they are looked for.
    #[cfg(all(feature = "serde", feature = "std"))]
    pub(super) ids: Option<&'a mut Ids>,
}

enum Buffer<'a> {
    Fixed(&'a mut [u8]),
    #[cfg(feature = "alloc")]
    Growing(&'a mut Vec<u8>),
    /// Keeps only a 64-bit FNV-1a of the bytes.
    #[cfg(all(feature = "serde", feature = "crowd"))]
    Hashing(&'a mut fnv::FnvHasher),
}

impl<'a> Writer<'a> {
    /// Writes from the start of `buffer`.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self::of(Buffer::Fixed(buffer))
    }

    fn of(buffer: Buffer<'a>) -> Self {
        Self {
            buffer,
            length: 0,
            #[cfg(feature = "serde")]
            dictionary: None,
            #[cfg(all(feature = "serde", feature = "std"))]
            ids: None,
        }
    }

    /// Replaces what `buffer` holds, and keeps its capacity.
    #[cfg(feature = "alloc")]
    pub fn growing(buffer: &'a mut Vec<u8>) -> Self {
        buffer.clear();
        Self::of(Buffer::Growing(buffer))
    }

    /// Adds the bytes to `hash`, and keeps none.
    #[cfg(all(feature = "serde", feature = "crowd"))]
    pub(crate) fn hashing(hash: &'a mut fnv::FnvHasher) -> Self {
        Self::of(Buffer::Hashing(hash))
    }

    /// Lets the names of fields go to a dictionary in this `room`.
    #[cfg(feature = "serde")]
    pub(crate) fn with_dictionary(self, room: &'a mut [&'static str]) -> Self {
        Self { dictionary: Some(Dictionary::new(room)), ..self }
    }

    #[cfg(feature = "serde")]
    #[inline]
    pub(super) fn names(&self) -> &[&'static str] {
        self.dictionary.as_ref().map_or(&[], Dictionary::names)
    }

    #[cfg(feature = "serde")]
    #[inline]
    #[cfg_attr(not(feature = "crowd"), allow(clippy::unused_self))]
    pub(crate) fn is_hashing(&self) -> bool {
        #[cfg(feature = "crowd")]
        if let Buffer::Hashing(_) = self.buffer {
            return true;
        }
        false
    }

    /// The length of all that was written.
    ///
    /// # Errors
    /// If it did not fit.
    pub fn finish(mut self) -> Result<usize, SnapshotError> {
        let needed = self.length;
        self.written_since(0).map(|_| needed).ok_or(SnapshotError::BufferTooSmall { needed })
    }

    /// Appends these bytes as they are.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        let start = self.length;
        self.length = start.saturating_add(bytes.len());
        match &mut self.buffer {
            Buffer::Fixed(buffer) => {
                if let Some(room) = buffer.get_mut(start..self.length) {
                    room.copy_from_slice(bytes);
                }
            }
            #[cfg(feature = "alloc")]
            Buffer::Growing(buffer) => buffer.extend_from_slice(bytes),
            #[cfg(all(feature = "serde", feature = "crowd"))]
            Buffer::Hashing(hash) => core::hash::Hasher::write(*hash, bytes),
        }
    }

    /// Appends one byte.
    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes(&[byte]);
    }

    /// Appends a number in LEB128: seven bits to a byte, the lowest first.
    #[inline]
    pub fn number(&mut self, number: impl Into<u128>) {
        let mut rest: u128 = number.into();
        while u64::try_from(rest).is_err() {
            self.byte(rest.to_le_bytes()[0] | 0x80);
            rest >>= 7;
        }
        match u64::try_from(rest).unwrap_or(0) {
            small @ 0..0x80 => self.byte(small.to_le_bytes()[0]),
            large => self.long_number(large),
        }
    }

    fn long_number(&mut self, mut rest: u64) {
        while rest >= 0x80 {
            self.byte(rest.to_le_bytes()[0] | 0x80);
            rest >>= 7;
        }
        self.byte(rest.to_le_bytes()[0]);
    }

    /// Appends a length or an index as a [`number`](Self::number).
    #[inline]
    pub fn count(&mut self, count: usize) {
        self.number(count as u128);
    }

    /// Appends a string as a [`block`](Self::block).
    pub fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes(text.as_bytes());
    }

    /// Appends what `content` writes, with its length in front.
    pub fn block<T>(&mut self, content: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.open_block();
        let result = content(self);
        self.close_block(start, self.length - start);
        result
    }

    /// Leaves room for a number of one byte, which most lengths are. Gives the position after it.
    #[inline]
    pub(super) fn open_block(&mut self) -> usize {
        self.byte(0);
        self.length
    }

    /// Puts `number` in front of what has been written since `start`.
    #[inline]
    pub(super) fn close_block(&mut self, start: usize, number: usize) {
        let low = number.to_le_bytes()[0];
        match self.written_since(start - 1) {
            Some([first, ..]) if number < 0x80 => *first = low,
            _ => self.close_long_block(start, number),
        }
    }

    fn close_long_block(&mut self, start: usize, number: usize) {
        let (end, low) = (self.length, number.to_le_bytes()[0]);
        if number >= 0x80 {
            self.count(number >> 7);
        }
        let length = self.length;
        if let Some([first, rest @ ..]) = self.written_since(start - 1) {
            *first = low | 0x80;
            rest.rotate_right(length - end);
        } else {
            // A checksum must see where the block ends.
            self.byte(low);
            self.length = length;
        }
    }

    #[inline]
    pub(super) fn position(&self) -> usize {
        self.length
    }

    /// `None` once the buffer has run out.
    #[inline]
    pub(super) fn written_since(&mut self, start: usize) -> Option<&mut [u8]> {
        match &mut self.buffer {
            Buffer::Fixed(buffer) => buffer.get_mut(start..self.length),
            #[cfg(feature = "alloc")]
            Buffer::Growing(buffer) => buffer.get_mut(start..self.length),
            #[cfg(all(feature = "serde", feature = "crowd"))]
            Buffer::Hashing(_) => None,
        }
    }

    /// The same, to read.
    #[cfg(feature = "serde")]
    #[inline]
    pub(super) fn peek_since(&self, start: usize) -> Option<&[u8]> {
        match &self.buffer {
            Buffer::Fixed(buffer) => buffer.get(start..self.length),
            #[cfg(feature = "alloc")]
            Buffer::Growing(buffer) => buffer.get(start..self.length),
            #[cfg(feature = "crowd")]
            Buffer::Hashing(_) => None,
        }
    }
}

/// [`SnapshotError::Malformed`], in a form that costs nothing to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed;

impl Malformed {
    /// Passes if `holds`.
    ///
    /// # Errors
    /// If not.
    #[inline]
    pub fn unless(holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self) }
    }
}

impl From<Malformed> for SnapshotError {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

/// Takes what a [`Writer`] wrote. Each method fails if the bytes run out or hold no such thing.
#[derive(Clone, Debug)]
pub struct Reader<'a>(&'a [u8]);

#[allow(clippy::missing_errors_doc, reason = "told once, for the type")]
impl<'a> Reader<'a> {
    /// Reads from the start of `bytes`.
    #[must_use]
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// What has not been read.
    #[must_use]
    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    /// Whether all has been read.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Checks that all has been read.
    pub fn finish(self) -> Result<(), Malformed> {
        Malformed::unless(self.is_empty())
    }

    /// Takes `length` bytes.
    #[inline]
    pub fn bytes(&mut self, length: usize) -> Result<&'a [u8], Malformed> {
        let (taken, rest) = self.0.split_at_checked(length).ok_or(Malformed)?;
        self.0 = rest;
        Ok(taken)
    }

    /// Takes one byte.
    #[inline]
    pub fn byte(&mut self) -> Result<u8, Malformed> {
        Ok(self.bytes(1)?[0])
    }

    /// Takes a byte that is 0 or 1.
    #[inline]
    pub fn flag(&mut self) -> Result<bool, Malformed> {
        let byte = self.byte()?;
        Malformed::unless(byte <= 1).map(|()| byte == 1)
    }

    /// Takes a number or a count, which must fit in `T`.
    #[inline]
    pub fn number<T: TryFrom<u128>>(&mut self) -> Result<T, Malformed> {
        let number = match self.0 {
            [byte @ 0..0x80, rest @ ..] => {
                self.0 = rest;
                u128::from(*byte)
            }
            _ => self.long_number()?,
        };
        T::try_from(number).map_err(|_| Malformed)
    }

    fn long_number(&mut self) -> Result<u128, Malformed> {
        let mut number = 0;
        for shift in (0..u128::BITS).step_by(7) {
            let byte = self.byte()?;
            let bits = u128::from(byte & 0x7F);
            Malformed::unless(bits.leading_zeros() >= shift)?;
            number |= bits << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Malformed)
    }

    /// Takes a block.
    #[inline]
    pub fn block(&mut self) -> Result<Self, Malformed> {
        let length = self.number()?;
        self.bytes(length).map(Self)
    }

    /// Takes a string.
    pub fn text(&mut self) -> Result<&'a str, Malformed> {
        core::str::from_utf8(self.block()?.0).map_err(|_| Malformed)
    }
}
