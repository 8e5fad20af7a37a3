//! A room heater for a Cortex-M0: what its versions in `src/bin` have in common.
//!
//! - Power switches it on, at the setting that it last had, and off. It will not start while tilted.
//! - Mode steps through low, high and boost. Boost falls back to high after a while.
//! - It switches itself off when no button has been pressed for long.
//! - Overheating is a fault, in any state: the heat goes off and the lamp blinks. Once the heater has
//!   had time to cool the lamp stays lit, and Power clears the fault.
#![no_std]

mod board;
mod checks;
mod host;
mod shared;

pub use board::{BLINK, BOOST_TIME, Board, COOLING_TIME, IDLE_TIME, Input, Pin};
pub use checks::check;
pub use shared::{Logic, Shared};
