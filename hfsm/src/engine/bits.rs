//! Small arrays of unsigned words, read as bit fields.
//!
//! Bit `n` lies in word `n / 64`; narrower words are used only where one holds everything. Indices
//! come from the macro's layout. They are not asserted, which keeps panic code out of firmware.

use core::fmt::Debug;
use core::hash::Hash;

/// An array of `u8`, `u16`, `u32` or `u64`.
pub trait Words: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// All bits clear.
    const ZERO: Self;

    /// The number of words.
    const LENGTH: usize;

    /// The word at `index`, widened.
    fn word(&self, index: usize) -> u64;

    /// Stores the low bits of `value` at `index`.
    fn set_word(&mut self, index: usize, value: u64);

    /// The field that starts at bit `at`, `mask` wide. No field straddles two words.
    #[inline(always)]
    fn field(&self, at: usize, mask: u64) -> u64 {
        self.word(at / 64) >> (at % 64) & mask
    }

    /// Overwrites the field that starts at bit `at`.
    #[inline(always)]
    fn set_field(&mut self, at: usize, mask: u64, value: u64) {
        let others = self.word(at / 64) & !(mask << (at % 64));
        self.set_word(at / 64, others | value << (at % 64));
    }

    /// A copy in which the bits `mask` of the first word are `value`.
    #[inline(always)]
    #[must_use]
    fn with_bits(mut self, mask: u64, value: u64) -> Self {
        self.set_field(0, mask, value);
        self
    }

    /// Whether bit `at` is set.
    #[inline(always)]
    fn bit(&self, at: usize) -> bool {
        self.field(at, 1) != 0
    }

    /// Overwrites bit `at`.
    #[inline(always)]
    fn set_bit(&mut self, at: usize, value: bool) {
        self.set_field(at, 1, u64::from(value));
    }
}

macro_rules! words {
    ($($word:ty),+) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_lossless)]
        impl<const N: usize> Words for [$word; N] {
            const ZERO: Self = [0; N];
            const LENGTH: usize = N;

            #[inline(always)]
            fn word(&self, index: usize) -> u64 {
                if index < N { self[index] as u64 } else { 0 }
            }

            #[inline(always)]
            fn set_word(&mut self, index: usize, value: u64) {
                if index < N {
                    self[index] = value as $word;
                }
            }
        }
    )+};
}

words!(u8, u16, u32, u64);

/// The part of the bit range `start..end` that lies in word `index`, which it must touch.
#[inline(always)]
pub const fn mask_in_word(start: usize, end: usize, index: usize) -> u64 {
    let from_start = u64::MAX << start.saturating_sub(index * 64);
    let before_end = u64::MAX >> ((index + 1) * 64).saturating_sub(end);
    from_start & before_end
}
