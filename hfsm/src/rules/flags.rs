//! The bits of a machine's flags.
//!
//! They start with the five below. Then come a switch flag for each region and, backwards, a flag for
//! each that says that its head has silenced it. The macro's `layout.rs` numbers them alike.

/// The root is active.
pub const ENTERED: u32 = 1;
/// The root is to leave and enter again.
pub const ROOT_REENTERS: u32 = 1 << 1;
/// A state has scheduled, so history has to be committed.
pub const SCHEDULED: u32 = 1 << 2;
/// The root is to enter as a resumed state.
pub const ROOT_RESUMES: u32 = 1 << 3;
/// The owner has made a request, or some request has left a region to pick its own sub-state.
pub const UNUSUAL: u32 = 1 << 4;
/// The bit of the first region's switch flag.
pub const SWITCHES: usize = 5;
