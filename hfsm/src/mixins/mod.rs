//! The built-in mixins.

mod timed;
mod timeout;
mod tracked;

pub use timed::{Continuing, OnResume, Restarting, Timed};
pub use timeout::Timeout;
pub use tracked::Tracked;
