//! Payloads, leave guards, timers, choices, plans, observers and sub-trees. `support` explains a trace.

#![allow(clippy::wildcard_imports, reason = "each test names many one-letter states")]
#![allow(clippy::redundant_closure_for_method_calls, reason = "actions read alike as closures")]

#[path = "../support/mod.rs"]
mod support;

mod adapters;
mod ancestors;
mod choices;
mod common;
mod completion;
mod deadlines;
mod declarations;
mod events;
mod intervals;
mod journeys;
mod kept_results;
mod leave_guards;
mod observers;
mod payloads;
mod plans;
mod properties;
mod sleeping;
mod subtrees;
mod timeouts;
mod wrapping;
