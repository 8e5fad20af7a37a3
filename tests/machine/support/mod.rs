//! What most of these tests use.

mod notes;
mod owner;
mod script;
mod trees;

pub use hfsm::prelude::*;

pub use notes::*;
pub use owner::*;
pub use script::*;
pub use trees::*;
