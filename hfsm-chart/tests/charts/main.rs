//! Charts through the public API and the command.

#[cfg(feature = "script")]
mod agreement;
mod allocation;
mod api;
#[cfg(feature = "script")]
mod closures;
#[cfg(feature = "command")]
mod command;
#[cfg(feature = "crowd")]
mod crowd;
mod diagnostics;
#[cfg(feature = "command")]
mod drawing;
mod edits;
mod errors;
mod evaluators;
mod expressions;
mod hosts;
mod invoke;
mod keys;
mod limits;
mod properties;
mod reloading;
#[cfg(feature = "crowd")]
mod replies;
#[cfg(feature = "script")]
mod script_copies;
#[cfg(feature = "script")]
mod scripts;
mod scxml;
mod sending;
#[cfg(feature = "serde")]
mod serde_form;
mod snapshots;
mod sources;
mod support;
mod synchronous;
