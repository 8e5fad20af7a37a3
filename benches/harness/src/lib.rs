//! What every benchmark measures with: the clock and callgrind.

#![allow(clippy::missing_errors_doc, reason = "an error only ends the benchmark")]

pub mod callgrind;
pub mod mode;
pub mod timing;
pub mod tools;
