//! The active and the remembered sub-state of each region, in one word.
//!
//! The low half is the active sub-state. The next quarter is the remembered one, and the last is a
//! backup of that, from which a panic undoes the `schedule`s of its turn. The macro picks the
//! narrowest word whose quarter can number the sub-states of every region.

use core::fmt::Debug;
use core::hash::Hash;

use super::shape::{Child, NONE};

/// An array of `u8`, `u16`, `u32` or `u64`, with a cell for each region.
pub trait Cells: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// No region is active, and none remembers.
    const EMPTY: Self;

    /// The active sub-state; none while the region is inactive.
    fn active(&self, region: usize) -> Child;

    /// The same for an active region with two sub-states, where one bit tells.
    fn active_of_two(&self, region: usize) -> Child;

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

macro_rules! cells {
    ($($cell:ident),+) => {$(
        #[allow(clippy::cast_possible_truncation, reason = "a sub-state's number fits in a quarter")]
        const _: () = {
            const QUARTER: u32 = $cell::BITS / 4;
            const ACTIVE: $cell = (1 << (2 * QUARTER)) - 1;
            const HISTORY: $cell = ((1 << QUARTER) - 1) << (2 * QUARTER);
            const BACKUP: $cell = HISTORY << QUARTER;
            /// The number 1 in each of the three fields.
            const ONES: $cell = 1 | 1 << (2 * QUARTER) | 1 << (3 * QUARTER);

            impl<const N: usize> Cells for [$cell; N] {
                const EMPTY: Self = [0; N];

                #[inline(always)]
                fn active(&self, region: usize) -> Child {
                    if region < N { (self[region] & ACTIVE) as Child } else { NONE }
                }

                #[inline(always)]
                fn active_of_two(&self, region: usize) -> Child {
                    if region < N && self[region] & 2 != 0 { 2 } else { 1 }
                }

                #[inline]
                fn remembered(&self, region: usize) -> Child {
                    let cell = if region < N { self[region] } else { 0 };
                    ((cell & HISTORY) >> (2 * QUARTER)) as Child
                }

                #[inline(always)]
                fn enter(&mut self, region: usize, child: Child) {
                    if region < N {
                        self[region] = (child as $cell).wrapping_mul(ONES);
                    }
                }

                #[inline(always)]
                fn set_active(&mut self, region: usize, child: Child) {
                    if region < N {
                        self[region] = self[region] & !ACTIVE | child as $cell;
                    }
                }

                #[inline]
                fn remember(&mut self, region: usize, child: Child) {
                    if region < N {
                        self[region] = self[region] & !HISTORY | (child as $cell) << (2 * QUARTER);
                    }
                }

                #[inline]
                fn commit(&mut self) {
                    for cell in self {
                        *cell = *cell & !BACKUP | (*cell & HISTORY) << QUARTER;
                    }
                }

                #[inline]
                fn roll_back(&mut self) {
                    for cell in self {
                        *cell = *cell & !HISTORY | (*cell & BACKUP) >> QUARTER;
                    }
                }
            }
        };
    )+};
}

cells!(u8, u16, u32, u64);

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
        exercise::<[u16; 2]>(15);
        exercise::<[u32; 2]>(255);
        exercise::<[u64; 2]>(10_000);
    }
}
