//! Hierarchical state machines whose structure is a type.
//!
//! The goals, in order: predictable speed, mistakes caught at compile time, little boilerplate,
//! convenience, rich features. Nothing allocates, and a feature that a machine does not use costs
//! it nothing.
//!
//! ```
//! use hfsm::prelude::*;
//!
//! // In a `Composite` the head comes first: `On` is the parent of `Dim` and `Bright`.
//! #[hfsm::machine(event = Press)]
//! type Lamp = CompositeRoot<Off, Composite<On, Dim, Bright>>;
//!
//! struct Press;
//!
//! #[derive(Default)]
//! struct Off;
//! #[derive(Default)]
//! struct On;
//! #[derive(Default)]
//! struct Dim;
//! #[derive(Default)]
//! struct Bright;
//!
//! impl State<Lamp> for Off {
//!     fn react(&mut self, _: &Press, control: &mut Control<Lamp>, _: &mut ()) {
//!         control.change_to::<On>();
//!     }
//! }
//! impl State<Lamp> for On {}
//! impl State<Lamp> for Dim {}
//! impl State<Lamp> for Bright {}
//!
//! let mut lamp = Lamp::default();
//! lamp.react(&Press, &mut ());
//! assert!(lamp.is_active::<On>() && lamp.is_active::<Dim>());
//! ```
//!
//! Start at [`machine`](macro@machine) and [`State`].

#![no_std]
#![allow(
    clippy::inline_always,
    reason = "the walks fold to hand-written code only when inlined into their constant callers"
)]

#[cfg(feature = "std")]
extern crate std;

mod control;
mod engine;
mod guard;
mod machine;
mod mixin;
mod mixins;
mod outcome;
mod outline;
mod owner;
mod request;
mod scope;
mod state;
mod time;
mod tree;

pub use control::Control;
pub use guard::Guard;
pub use hfsm_macros::{Mixins, machine};
pub use machine::{CanSchedule, Has, Machine};
pub use mixin::Mixin;
pub use mixins::{Continuing, OnResume, Restarting, Timed, Timeout, Tracked};
pub use outcome::Outcome;
pub use request::{Request, RequestError, Requests};
pub use scope::Scope;
pub use state::State;
pub use time::{Clock, Instant};
pub use tree::{Kind, StateId, StateInfo, Tree};

/// What a module that declares a machine or writes states needs.
pub mod prelude {
    pub use crate::{
        Clock, Continuing, Control, Guard, Has, Machine, Mixin, Mixins, Outcome, Requests, Scope,
        State, Timed, Timeout, Tracked,
    };
}

/// What generated code calls. Not part of the API: it may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::engine::exports::*;
    pub use crate::machine::{NameTheContextAsSecondParameterOfState, UnderComposite};
    pub use crate::mixin::{Mixed, NoMixins};
    pub use crate::owner::*;
    pub use crate::state::DefaultState;
    pub use crate::tree::{Node, node, tree};
}
