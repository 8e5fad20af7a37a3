//! Which states the owner's calls reach, and in what order.

mod ancestors;
mod deferred;
mod events;
mod lifecycle;
mod mixins;
mod panics;
mod patterns;
mod raised;
mod updates;
