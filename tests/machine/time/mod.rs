//! Timers, deadlines and the async driver.

mod deadlines;
mod driver;
mod instants;
mod intervals;
mod timeouts;
mod wrapping;
