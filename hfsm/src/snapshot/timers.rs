//! The handles through which a snapshot reaches the timers of a state, each with its clock.

use core::fmt;

use super::reading::{Now, Reading};

/// What [`Mixin::save_timers`](crate::Mixin::save_timers) passes on to each timer.
pub struct TimerWriter<'a, 'b>(
    /// Is told the address and the reading of each.
    pub(crate) &'a mut (dyn FnMut(usize, Reading) + 'b),
);

/// What [`Mixin::restore_timers`](crate::Mixin::restore_timers) passes on to each timer.
pub struct TimerReader<'a>(pub(crate) TimerSource<'a>);

/// What becomes of the timers of one state.
pub enum TimerSource<'a> {
    /// A restore silently makes their state active.
    Start,
    /// A restore silently makes their state inactive.
    Stop,
    Edit(Edit<'a>),
}

/// Each timer is read, and then set to what `change` makes of that.
pub struct Edit<'a> {
    /// The time from which those that run were set going, if that is not the time of their clock.
    pub(crate) at: Option<Now>,
    /// Is also told whether the timer is a `MinDuration`.
    pub(crate) change: &'a mut dyn FnMut(&mut Reading, bool),
    /// Whether all have been able to take their new readings.
    pub(crate) fits: bool,
}

impl fmt::Debug for TimerWriter<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimerWriter").finish_non_exhaustive()
    }
}

impl fmt::Debug for TimerReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimerReader").finish_non_exhaustive()
    }
}
