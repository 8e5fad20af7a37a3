//! Sets of small numbers in a slice of words. States are numbered in document order, so all that
//! lies below one is a range.

use std::iter;
use std::ops::Range;

#[inline]
pub(crate) fn words_for(bits: usize) -> usize {
    bits.div_ceil(64)
}

pub(crate) trait Bits {
    fn has(&self, bit: usize) -> bool;
    fn put(&mut self, bit: usize, value: bool);
    fn remove_all(&mut self, range: Range<usize>);
    /// Adds the members of `other` that lie in `range`.
    fn add_from(&mut self, other: &Self, range: Range<usize>);
    fn first_in(&self, range: Range<usize>) -> Option<usize>;
    fn last_in(&self, range: Range<usize>) -> Option<usize>;

    #[inline]
    fn add(&mut self, bit: usize) {
        self.put(bit, true);
    }

    #[inline]
    fn members(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        iter::successors(self.first_in(range.clone()), move |bit| self.first_in(bit + 1..range.end))
    }
}

/// Each word that `range` touches, with the bits of it that are in the range.
#[inline]
fn masks(range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
    (range.start / 64..words_for(range.end)).map(move |word| {
        let from_start = u64::MAX << range.start.saturating_sub(word * 64);
        let until_end = u64::MAX >> (word * 64 + 64).saturating_sub(range.end);
        (word, from_start & until_end)
    })
}

impl Bits for [u64] {
    #[inline]
    fn has(&self, bit: usize) -> bool {
        self[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn put(&mut self, bit: usize, value: bool) {
        let word = &mut self[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }

    #[inline]
    fn remove_all(&mut self, range: Range<usize>) {
        masks(range).for_each(|(word, mask)| self[word] &= !mask);
    }

    #[inline]
    fn add_from(&mut self, other: &Self, range: Range<usize>) {
        masks(range).for_each(|(word, mask)| self[word] |= other[word] & mask);
    }

    #[inline]
    fn first_in(&self, range: Range<usize>) -> Option<usize> {
        let mut bit = range.start;
        while bit < range.end {
            let rest = self[bit / 64] >> (bit % 64);
            if rest != 0 {
                return Some(bit + rest.trailing_zeros() as usize).filter(|&bit| bit < range.end);
            }
            bit = (bit | 63) + 1;
        }
        None
    }

    #[inline]
    fn last_in(&self, range: Range<usize>) -> Option<usize> {
        masks(range).rev().find_map(|(word, mask)| {
            (self[word] & mask).checked_ilog2().map(|bit| word * 64 + bit as usize)
        })
    }
}

/// The members of one word of a set.
#[inline]
pub(crate) fn members_of(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let member = (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        member
    })
}

/// A set that has only its words that are not empty.
#[derive(Clone, Default)]
pub(crate) struct Sparse(Vec<(usize, u64)>);

impl Sparse {
    /// Members must come in order.
    pub fn push(&mut self, bit: usize) {
        match self.0.last_mut() {
            Some((word, bits)) if *word == bit / 64 => *bits |= 1 << (bit % 64),
            _ => self.0.push((bit / 64, 1 << (bit % 64))),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn meets(&self, other: &[u64]) -> bool {
        self.0.iter().any(|&(word, bits)| other[word] & bits != 0)
    }

    #[inline]
    pub fn first_common(&self, other: &[u64]) -> Option<usize> {
        self.0.iter().find_map(|&(word, bits)| members_of(word, other[word] & bits).next())
    }

    #[inline]
    pub fn remove_from(&self, set: &mut [u64]) {
        for &(word, bits) in &self.0 {
            set[word] &= !bits;
        }
    }

    /// Adds to `set` the members that `other` has too.
    #[inline]
    pub fn add_common(&self, other: &[u64], set: &mut [u64]) {
        for &(word, bits) in &self.0 {
            set[word] |= other[word] & bits;
        }
    }
}
