//! The built-in mixins. `Timed` counts, `Countdown` adds a limit, and the other timers hold one of those.

mod action;
mod countdown;
mod interval;
mod min_duration;
mod row_timer;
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
pub use timed::{Continuing, OnResume, Restarting, Timed};
pub use timeout::Timeout;
pub use tracked::Tracked;
