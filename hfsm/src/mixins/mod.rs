//! The built-in mixins.

mod min_duration;
#[cfg(feature = "serde")]
mod serialize;
mod timed;
mod timeout;
mod tracked;

pub use min_duration::MinDuration;
pub use timed::{Continuing, OnResume, Restarting, Timed};
pub use timeout::Timeout;
pub use tracked::Tracked;
