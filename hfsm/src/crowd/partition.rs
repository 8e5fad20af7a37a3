//! One pass of a radix sort, in place.

use core::ops::Range;

use super::id::narrow;

pub const PARTS: usize = 64;

/// Where each part of a partitioned slice ends.
#[derive(Clone)]
pub struct Parts([u32; PARTS]);

impl Parts {
    pub const EMPTY: Self = Self([0; PARTS]);

    /// Reorders the items by their parts.
    pub fn of<T>(items: &mut [T], part_of: impl Fn(&T) -> usize) -> Self {
        let mut ends = [0; PARTS];
        for item in &*items {
            ends[part_of(item)] += 1;
        }
        let (mut filled, mut total) = ([0; PARTS], 0);
        for (start, end) in filled.iter_mut().zip(&mut ends) {
            *start = total;
            total += *end;
            *end = total;
        }
        // Each swap puts one item in its part for good. The other waits for the next round.
        while filled != ends {
            for part in 0..PARTS {
                for position in filled[part]..ends[part] {
                    let home = &mut filled[part_of(&items[position])];
                    items.swap(position, *home);
                    *home += 1;
                }
            }
        }
        Self(ends.map(narrow))
    }

    pub fn range(&self, part: usize) -> Range<usize> {
        let start = part.checked_sub(1).map_or(0, |before| self.0[before]);
        start as usize..self.0[part] as usize
    }
}
