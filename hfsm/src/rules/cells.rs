//! The active and the remembered sub-state of each region, and a backup of the remembered one, from
//! which a panic undoes the `schedule`s of its turn.
//!
//! A cell is a pair of words: the active sub-state, and the history. That has the remembered sub-state
//! in its lower half, and in the upper the bits in which the backup differs, so entering writes one
//! value twice. Where no region has more than three sub-states, both words share one byte.

use core::fmt::Debug;
use core::hash::Hash;

use super::shape::{Child, NONE};

/// An array with a cell for each region.
pub trait Cells: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// No region is active, and none remembers.
    const EMPTY: Self;

    /// The active sub-state; none while the region is inactive.
    fn active(&self, region: usize) -> Child;

    /// The same, for a `region` that the compiler can see to be in range.
    fn current(&self, region: usize) -> Child;

    /// The same for an active region with two sub-states, where one bit tells: zero stands for the first.
    fn current_of_two(&self, region: usize) -> Child;

    /// The sub-state that `resume` would pick.
    fn remembered(&self, region: usize) -> Child;

    /// Makes `child` active and remembered. History is thus written on entry, and leaving is one store.
    fn enter(&mut self, region: usize, child: Child);

    /// Sets the active sub-state, and leaves history alone.
    fn set_active(&mut self, region: usize, child: Child);

    /// Remembers `child`, until a [`roll_back`](Self::roll_back) that comes before the next commit.
    fn remember(&mut self, region: usize, child: Child);

    /// Makes what is remembered final.
    fn commit(&mut self);

    /// Goes back to what was remembered at the last commit or entry.
    fn roll_back(&mut self);
}

/// `$get` and `$set` reach the active sub-state of `$cell`, and the two after them its history.
/// `$entered` is a cell with `$value` in both.
///
/// A generic impl over a trait of cells would do, but unoptimised builds would pay for each layer.
macro_rules! cells {
    (
        $type:ty = $empty:expr, $word:ty, halves of $half:literal bits, |$cell:ident, $value:ident|
        active: $get:expr, $set:expr; history: $get_history:expr, $set_history:expr; entered: $entered:expr;
    ) => {
        #[allow(
            clippy::cast_possible_truncation,
            reason = "the macro picks a word that is wide enough"
        )]
        impl<const N: usize> Cells for [$type; N] {
            const EMPTY: Self = [$empty; N];

            #[inline(always)]
            fn active(&self, region: usize) -> Child {
                if region < N {
                    let $cell = &self[region];
                    $get as Child
                } else {
                    NONE
                }
            }

            #[inline(always)]
            fn current(&self, region: usize) -> Child {
                let $cell = &self[region];
                $get as Child
            }

            #[inline(always)]
            fn current_of_two(&self, region: usize) -> Child {
                self.current(region) & 2
            }

            #[inline]
            fn remembered(&self, region: usize) -> Child {
                if region < N {
                    let $cell = &self[region];
                    ($get_history % (1 << $half)) as Child
                } else {
                    NONE
                }
            }

            #[inline(always)]
            fn enter(&mut self, region: usize, child: Child) {
                if region < N {
                    let $value = child as $word;
                    self[region] = $entered;
                }
            }

            #[inline(always)]
            fn set_active(&mut self, region: usize, child: Child) {
                if region < N {
                    let ($cell, $value) = (&mut self[region], child as $word);
                    $set;
                }
            }

            #[inline]
            fn remember(&mut self, region: usize, child: Child) {
                if let Some($cell) = self.get_mut(region) {
                    let backup = ($get_history % (1 << $half)) ^ ($get_history >> $half);
                    let $value = (backup ^ child as $word) << $half | child as $word;
                    $set_history;
                }
            }

            #[inline]
            fn commit(&mut self) {
                for $cell in self {
                    let $value = $get_history % (1 << $half);
                    $set_history;
                }
            }

            #[inline]
            fn roll_back(&mut self) {
                for $cell in self {
                    let $value = ($get_history % (1 << $half)) ^ ($get_history >> $half);
                    $set_history;
                }
            }
        }
    };
    ($word:ty, halves of $half:literal bits) => {
        cells! {
            [$word; 2] = [0; 2], $word, halves of $half bits, |cell, value|
            active: cell[0], cell[0] = value;
            history: cell[1], cell[1] = value;
            entered: [value, value];
        }
    };
}

cells! {
    u8 = 0, u8, halves of 2 bits, |cell, value|
    active: *cell & 0b11, *cell = *cell & !0b11 | value;
    history: *cell >> 2, *cell = *cell & 0b11 | value << 2;
    entered: value.wrapping_mul(0b101);
}
cells!(u8, halves of 4 bits);
cells!(u16, halves of 8 bits);
cells!(u32, halves of 16 bits);

#[cfg(test)]
mod tests {
    use super::{Cells, NONE};

    fn exercise<C: Cells>(last: usize) {
        let mut cells = C::EMPTY;
        cells.enter(1, last);
        cells.remember(1, 1);
        assert_eq!((cells.active(1), cells.remembered(1)), (last, 1));
        cells.roll_back();
        cells.set_active(1, NONE);
        assert_eq!((cells.active(1), cells.remembered(1)), (NONE, last));
        cells.remember(1, 2);
        cells.commit();
        cells.roll_back();
        assert_eq!((cells.remembered(0), cells.remembered(1)), (NONE, 2));
    }

    #[test]
    fn each_width_holds_its_largest_sub_state_in_every_field() {
        exercise::<[u8; 2]>(3);
        exercise::<[[u8; 2]; 2]>(15);
        exercise::<[[u16; 2]; 2]>(255);
        exercise::<[[u32; 2]; 2]>(10_000);
    }
}
