//! The benchmark workloads: each machine written by hand, with `hfsm`, and with its peers.
//!
//! [`RUNS`] lists them with their inputs and checksums. `cargo instructions` and `cargo bench`
//! both measure that table.

#![allow(clippy::inline_always, reason = "hooks must cost the same in every library's version")]

mod by_hand;
mod contexts;
#[cfg(feature = "crowd")]
pub mod crowds;
mod driver;
mod inputs;
mod runs;
mod typed;
mod with_smlang;
mod with_statig;

pub use driver::{Library, Run, Version};
pub use inputs::STEPS;
pub use runs::RUNS;
