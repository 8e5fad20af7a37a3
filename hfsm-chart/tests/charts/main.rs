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
mod errors;
mod expressions;
mod hosts;
mod keys;
mod properties;
mod reloading;
#[cfg(feature = "crowd")]
mod replies;
mod scxml;
#[cfg(feature = "serde")]
mod serde_form;
mod snapshots;
mod support;
mod synchronous;
