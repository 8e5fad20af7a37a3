//! Tables of transitions.

mod actions;
mod after;
mod events;
mod hosts;
mod kinds;
mod polled;
mod subtrees;
