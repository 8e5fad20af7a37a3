//! The typed machine, through its public API. `support/script.rs` explains how to read a trace.

#![allow(clippy::wildcard_imports, reason = "each test names many one-letter states")]
#![allow(clippy::redundant_closure_for_method_calls, reason = "actions read alike as closures")]

mod calls;
mod completion;
mod declarations;
mod inspection;
mod moves;
mod properties;
mod rows;
mod support;
mod time;
