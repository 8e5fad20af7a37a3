//! What a snapshot needs of a timer.

use crate::Instant;
use crate::snapshot::reading::{Now, Reading};
use crate::snapshot::{Edit, TimerWriter};

/// A timer on a clock of instants `I`.
pub trait Saved<I: Instant>: Sized {
    /// Its address, by which hooks and serde know that they have met the same one.
    fn address(&self) -> usize {
        core::ptr::from_ref(self).addr()
    }

    fn started(&self) -> Option<I>;

    /// What it reads at `now`, or else at its start.
    fn reading(&self, now: Option<I>) -> Reading;

    /// One that reads so at `now`; `None` if its type cannot. With no `now` it waits for a hook to set it going.
    fn reading_so(reading: &Reading, now: Option<I>) -> Option<Self>;

    /// The body of `save_timers`.
    fn save(&self, timers: &mut TimerWriter<'_, '_>, now: I) {
        (timers.0)(self.address(), self.reading(Some(now)));
    }

    /// Its part in an `edit`.
    fn edit(&mut self, edit: &mut Edit<'_>, is_minimum: bool, now: I) {
        let mut reading =
            self.reading(Now::in_unit(edit.at, I::__UNIT).and_then(I::__unpack).or(Some(now)));
        (edit.change)(&mut reading, is_minimum);
        match Self::reading_so(&reading, Some(now)) {
            Some(timer) => *self = timer,
            None => edit.fits = false,
        }
    }
}
