//! Which of Bevy's clocks a machine reads.

use bevy_app::{First, FixedFirst};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::{Fixed, Real, Time, Virtual};

/// The plain `Time` resource switches between two clocks in each frame, so a timer that an observer
/// started by it could see time go backwards.
#[derive(Clone, Copy, PartialEq)]
pub enum TimeSource {
    Virtual,
    Fixed,
    Real,
}

/// Bevy's clocks, each if the app has it.
pub type Clocks<'w> =
    (Option<Res<'w, Time<Virtual>>>, Option<Res<'w, Time<Fixed>>>, Option<Res<'w, Time<Real>>>);

/// A copy of one of them. Fetching three resources would be a sixth of the cost of a spawn.
pub struct Clock {
    pub source: TimeSource,
    pub time: Time,
    /// No time has passed in this frame, for a pause. Fixed ticks stop by themselves.
    pub is_paused: bool,
    pub is_missing: bool,
}

impl Clock {
    pub fn new(source: TimeSource) -> Self {
        Self { source, time: Time::default(), is_paused: false, is_missing: false }
    }

    /// The first schedule that runs after Bevy has moved this clock on.
    pub fn schedule(&self) -> InternedScheduleLabel {
        if self.source == TimeSource::Fixed { FixedFirst.intern() } else { First.intern() }
    }

    pub fn read(&mut self, (virtual_time, fixed_time, real_time): Clocks<'_>) {
        let time = match self.source {
            TimeSource::Virtual => virtual_time.as_deref().map(Time::as_generic),
            TimeSource::Fixed => fixed_time.as_deref().map(Time::as_generic),
            TimeSource::Real => real_time.as_deref().map(Time::as_generic),
        };
        (self.time, self.is_missing) = (time.unwrap_or_default(), time.is_none());
        self.is_paused =
            self.source == TimeSource::Virtual && virtual_time.is_some_and(|it| it.was_paused());
    }
}

/// The systems that copy a clock, as soon as Bevy has moved it on.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClockSystems;
