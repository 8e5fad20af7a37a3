//! Charts through the public API and the command.

mod allocation;
mod api;
#[cfg(feature = "command")]
mod command;
#[cfg(feature = "crowd")]
mod crowd;
mod diagnostics;
#[cfg(feature = "command")]
mod drawing;
mod expressions;
mod hosts;
mod properties;
mod reloading;
mod scxml;
#[cfg(feature = "serde")]
mod serde_form;
mod snapshots;
mod support;
mod synchronous;
