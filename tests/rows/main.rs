//! Tables of transitions, scoped states, deferred events, the graph and the driver. `support` explains a trace.

#![allow(clippy::wildcard_imports, reason = "each test names many one-letter states")]
#![allow(clippy::redundant_closure_for_method_calls, reason = "actions read alike as closures")]

#[path = "../support/mod.rs"]
mod support;

mod actions;
mod after;
mod common;
mod deferred;
mod driver;
mod events;
mod forced;
mod graph;
mod hosts;
mod kinds;
mod locations;
mod polled;
mod properties;
mod scoped;
mod states;
mod subtrees;
