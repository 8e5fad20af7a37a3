//! The typed machine, through its public API. `support` explains how to read a trace.

#![allow(clippy::wildcard_imports, reason = "each test names many one-letter states")]
#![allow(clippy::redundant_closure_for_method_calls, reason = "actions read alike as closures")]

#[path = "../support/mod.rs"]
mod support;

mod borrowing;
mod constructors;
mod declarations;
mod events;
mod footprint;
mod generics;
mod guards;
mod history;
mod hygiene;
mod large;
mod lifecycle;
mod machines;
mod mixins;
mod orthogonal;
mod panics;
mod patterns;
mod properties;
mod reflection;
mod requests;
mod steps;
mod timers;
mod traits;
