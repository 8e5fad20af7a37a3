//! The built-in mixins. `Timed` counts, `Countdown` adds a limit, and the other timers hold one of those.

mod action;
mod countdown;
mod interval;
mod min_duration;
#[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only full snapshots save timers"))]
mod readings;
mod row_timer;
#[cfg_attr(not(feature = "serde"), allow(dead_code, reason = "only full snapshots save timers"))]
mod saved;
#[cfg(feature = "serde")]
mod serialize;
mod stage;
mod timed;
mod timeout;
mod tracked;

pub use action::{GoTo, Raise};
pub use countdown::Countdown;
pub use interval::Interval;
pub use min_duration::MinDuration;
#[cfg(feature = "serde")]
pub use readings::{ClockOf, ContextClock, NoClock, SavedRow};
pub use stage::Stage;
pub use timed::{Continuing, OnResume, Restarting, Timed};
pub use timeout::Timeout;
pub use tracked::Tracked;
