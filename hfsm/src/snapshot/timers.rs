//! What the timing mixins write to a snapshot, apart from their state's data, since it takes a clock.

use core::fmt;

use super::{Malformed, Reader, Writer};
use crate::Instant;

/// Where [`Mixin::save_timers`](crate::Mixin::save_timers) writes. Pass it on to each timer.
pub struct TimerWriter<'a, 'b>(
    pub(crate) &'a mut Writer<'b>,
    /// What the format cannot hold of these timers.
    pub(crate) Option<&'static str>,
);

impl TimerWriter<'_, '_> {
    pub(crate) fn refuse(&mut self, what: &'static str) {
        self.1 = Some(what);
    }

    pub(crate) fn duration<I: Instant>(&mut self, duration: I::Duration) {
        self.0.number(I::encode_duration(duration));
    }
}

impl fmt::Debug for TimerWriter<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimerWriter").finish_non_exhaustive()
    }
}

/// What becomes of the timers of one state.
#[derive(Debug)]
#[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only full snapshots save timers"))]
pub enum TimerSource<'a> {
    /// The timers are as the snapshot has them. An error sticks.
    Saved(Result<Reader<'a>, Malformed>),
    /// The snapshot has none, and silently makes their state active.
    Start,
    /// The snapshot has none, and silently makes their state inactive.
    Stop,
}

/// Where [`Mixin::restore_timers`](crate::Mixin::restore_timers) reads. Pass it on to each timer.
#[derive(Debug)]
pub struct TimerReader<'a>(pub(crate) TimerSource<'a>);

impl<'a> TimerReader<'a> {
    /// Takes one saved value, if there are any.
    pub(crate) fn take<T>(
        &mut self,
        read: impl FnOnce(&mut Reader<'a>) -> Result<T, Malformed>,
    ) -> Option<T> {
        let TimerSource::Saved(saved) = &mut self.0 else { return None };
        read(saved.as_mut().ok()?).map_err(|error| *saved = Err(error)).ok()
    }
}

impl Reader<'_> {
    pub(crate) fn duration<I: Instant>(&mut self) -> Result<I::Duration, Malformed> {
        I::decode_duration(self.number()?).ok_or(Malformed)
    }
}
