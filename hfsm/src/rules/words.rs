//! Small arrays of unsigned words, which also serve as sets of bits.
//!
//! Indices come from the macro's tables. One that is out of range reads as zero and writes nothing,
//! which keeps panic code out of firmware and lets an option that is off have an empty array.

use core::fmt::Debug;
use core::hash::{Hash, Hasher};

/// An array of `u8`, `u16` or `u32`.
pub trait Words: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// All bits clear.
    const ZERO: Self;

    /// The number of words.
    const LENGTH: usize;

    /// The word at `index`, widened.
    fn word(&self, index: usize) -> u32;

    /// The same, for an `index` that is a constant and in range.
    fn at(&self, index: usize) -> u32;

    /// Stores the low bits of `value` at `index`.
    fn set_word(&mut self, index: usize, value: u32);

    /// Stores the low bits of `value` from `start` up to `end`.
    fn fill(&mut self, start: usize, end: usize, value: u32);

    /// Whether the set holds `bit`.
    fn contains(&self, bit: usize) -> bool;

    /// Adds `bit` to the set.
    fn insert(&mut self, bit: usize);

    /// Takes `bit` from the set.
    fn remove(&mut self, bit: usize);

    /// Adds `bit` if it `belongs`, and else takes it out.
    #[inline]
    fn assign(&mut self, bit: usize, belongs: bool) {
        if belongs { self.insert(bit) } else { self.remove(bit) }
    }
}

macro_rules! words {
    ($($word:ident),+) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_lossless)]
        impl<const N: usize> Words for [$word; N] {
            const ZERO: Self = [0; N];
            const LENGTH: usize = N;

            #[inline(always)]
            fn word(&self, index: usize) -> u32 {
                if index < N { self[index] as u32 } else { 0 }
            }

            #[inline(always)]
            fn at(&self, index: usize) -> u32 {
                self[index] as u32
            }

            #[inline(always)]
            fn set_word(&mut self, index: usize, value: u32) {
                if index < N {
                    self[index] = value as $word;
                }
            }

            #[inline]
            fn fill(&mut self, mut start: usize, end: usize, value: u32) {
                while start < end && start < N {
                    self[start] = value as $word;
                    // This emits nothing. It keeps the loop from becoming a `memset`, which is no
                    // quicker for a few words and adds 200 bytes to a firmware.
                    core::hint::black_box(());
                    start += 1;
                }
            }

            #[inline(always)]
            fn contains(&self, bit: usize) -> bool {
                const BITS: usize = $word::BITS as usize;
                bit / BITS < N && self[bit / BITS] >> (bit % BITS) & 1 != 0
            }

            #[inline(always)]
            fn insert(&mut self, bit: usize) {
                const BITS: usize = $word::BITS as usize;
                if bit / BITS < N {
                    self[bit / BITS] |= 1 << (bit % BITS);
                }
            }

            #[inline]
            fn remove(&mut self, bit: usize) {
                const BITS: usize = $word::BITS as usize;
                if bit / BITS < N {
                    self[bit / BITS] &= !(1 << (bit % BITS));
                }
            }
        }
    )+};
}

words!(u8, u16, u32);

/// What no snapshot holds. It takes no part in comparing machines, so a restored one equals the saved one.
#[derive(Clone, Copy, Debug)]
pub struct Uncompared<T>(pub T);

impl<T> Eq for Uncompared<T> {}

impl<T> PartialEq for Uncompared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Hash for Uncompared<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[cfg(test)]
mod tests {
    use super::Words;

    #[test]
    fn a_set_spans_its_words() {
        let mut set = [0_u8; 2];
        set.insert(0);
        set.insert(9);
        set.assign(15, true);
        set.remove(0);
        assert_eq!(set, [0, 0b1000_0010]);
        assert!(Words::contains(&set, 9) && !Words::contains(&set, 1));
    }

    #[test]
    fn an_index_out_of_range_reads_zero_and_writes_nothing() {
        let mut words = [7_u16];
        words.set_word(1, 9);
        words.insert(16);
        assert_eq!((words, words.word(1), Words::contains(&words, 16)), ([7], 0, false));
    }
}
