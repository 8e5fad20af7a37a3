//! What a machine stores, and the rules that need no callback.
//!
//! A *region* here is UML's, which is wider than the manual's: a composite has one, and an orthogonal one for each
//! sub-state. It is the place where at most one state is active.
//!
//! Each module imports only from those listed before it:
//!
//! 1. `words`, `caller`, `shape`, `cells`, `queue`, `slots`, `reports` and `layout`: storage, and the tables of a tree.
//! 2. `flags`, `choice` and `regions`: the one struct that says where a machine is and is going.
//! 3. `pending`, `request`, `forecast`, `veto`, `within`, `verdict` and `configuration`: the rules on that struct.
//! 4. `store`, `payloads`, `results`, `requesting`, `plans`, `forced` and `settling`: the same with what the options add.
//! 5. `parts` and `known`: the whole machine, and a state's request as generated code climbs it.

mod caller;
mod cells;
mod choice;
mod configuration;
#[cfg(test)]
mod fixture;
mod flags;
mod forced;
mod forecast;
mod known;
mod layout;
mod parts;
mod payloads;
mod pending;
mod plans;
mod queue;
mod regions;
mod reports;
mod request;
mod requesting;
mod results;
mod settling;
mod shape;
mod slots;
mod store;
mod verdict;
mod veto;
mod within;
mod words;

pub use caller::{Caller, CallerSlot};
pub use cells::Cells;
pub use choice::{Pending, Rule, passed_up};
pub use configuration::Configuration;
pub use forecast::Journey;
pub use known::Known;
pub use layout::{Layout, Tables, in_composite};
pub use parts::{Parts, Stored};
pub use payloads::Release;
pub use plans::steps_of;
pub use queue::{FollowUps, Queue};
pub use regions::Regions;
#[cfg(feature = "serde")]
pub use reports::Reports;
pub use shape::{Child, FIRST, NONE, NOWHERE, Node, Region, Strategy, TOP};
pub use slots::{NoPayload, Payloads, Step, Steps};
pub use store::Store;
pub use verdict::Move;
pub use words::Words;
