//! Hierarchical state machines whose structure is a type.
//!
//! The goals, in order: predictable speed, mistakes caught at compile time, little boilerplate,
//! convenience, rich features. A machine does not allocate, and an option that it does not use
//! costs it nothing.
//!
//! ```
//! use hfsm::prelude::*;
//!
//! // In a `Composite` the head comes first: `Dim` and `Bright` are the sub-states of `On`.
//! #[hfsm::machine(context = u32, event = Press, transitions {
//!     Off { Press => On }
//!     Dim { Press => Bright }
//!     On { Press => Off }
//! })]
//! type Lamp = CompositeRoot<Off, Composite<On, Dim, Bright>>;
//!
//! struct Press;
//!
//! #[hfsm::states(Lamp)]
//! mod states {
//!     use super::*;
//!
//!     pub struct Off;
//!     pub struct On;
//!     pub struct Dim;
//!     pub struct Bright;
//!
//!     impl State for On {
//!         fn enter(uses: &mut u32) {
//!             *uses += 1;
//!         }
//!     }
//! }
//! use states::*;
//!
//! fn main() {
//!     let mut lamp = Lamp::default();
//!     lamp.react(&Press, &mut 0);
//!     assert!(lamp.is_active::<On>() && lamp.is_active::<Dim>());
//! }
//! ```
//!
//! Start at [`machine`](macro@machine), [`states`](macro@states) and [`State`].
//!
//! # Terms
//!
//! A *composite* has sub-states of which one is active. An *orthogonal* has sub-states that are all active, and
//! these are its *regions*. A *parent* is either of the two, and its *head* is the state that stands for it. A
//! *leaf* has no sub-states. The *owner* is the code that holds the machine, and a *step* is one call of `update`
//! or `react`. States make *requests*, and move when the machine *settles* those.
//!
//! # Later versions
//!
//! The changelog lists each change that breaks a program, with its upgrade step. Types marked non-exhaustive
//! may gain fields or variants, and traits may gain methods that have defaults. Hidden items, the members of
//! supertraits that have no page here, and the exact text of messages are not part of the API. Nor is a
//! hand-written `impl` of a trait that only the macro implements.

#![no_std]
#![allow(
    clippy::inline_always,
    reason = "an unoptimised build inlines nothing else, and these lie on the path of every step"
)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod abilities;
mod cadence;
mod choice;
mod control;
#[cfg(feature = "crowd")]
pub mod crowd;
mod deadlines;
#[cfg(feature = "debug")]
#[clippy::msrv = "1.88"]
pub mod debug;
mod driver;
mod engine;
mod graph;
mod guard;
mod inspect;
mod machine;
mod mixin;
mod mixins;
mod notice;
mod observer;
mod outcome;
mod outline;
mod owner;
mod plan;
mod report;
mod request;
mod requester;
mod requests;
mod rules;
mod runs;
mod scope;
mod scoped;
mod snapshot;
mod state;
mod time;
mod timer_poll;
mod tree;
mod unmarked;

pub use abilities::{
    Below, CanComplete, CanDefer, CanForce, CanRaise, CanRandomize, CanSchedule, CanUtilize, Has,
    HasActivity, HasPayload, HasPlan, SubStateOf,
};
pub use cadence::{Cadence, Phase};
pub use choice::{Choice, Dice, Select};
pub use control::Control;
pub use deadlines::Deadlines;
pub use driver::Driver;
pub use graph::{Arrow, Graph};
pub use guard::Guard;
#[doc = include_str!("derive_mixins.md")]
pub use hfsm_macros::Mixins;
#[doc = include_str!("machine.md")]
pub use hfsm_macros::machine;
#[doc = include_str!("states.md")]
pub use hfsm_macros::states;
#[doc = include_str!("subtree.md")]
pub use hfsm_macros::subtree;
pub use machine::Machine;
pub use mixin::Mixin;
pub use mixins::{
    Continuing, GoTo, Interval, MinDuration, OnResume, Raise, Restarting, Timed, Timeout, Tracked,
};
pub use notice::Notice;
#[cfg(feature = "defmt")]
pub use observer::DefmtObserver;
#[cfg(feature = "log")]
pub use observer::LogObserver;
#[cfg(feature = "tracing")]
pub use observer::TracingObserver;
pub use observer::{Call, Callback, Detail, Observer, Recent, Record, Switch};
pub use outcome::Outcome;
pub use plan::{Plan, PlanFull, PlanStep};
pub use report::Report;
pub use request::{Request, RequestError};
pub use requests::Requests;
pub use runs::Runs;
pub use scope::Scope;
#[cfg(feature = "serde")]
pub use snapshot::Snapshots;
#[cfg(all(feature = "serde", feature = "alloc"))]
pub use snapshot::describe_snapshot;
pub use snapshot::{
    Change, ChangeKind, CompactSnapshot, Restore, SnapshotError, SnapshotKind, StateNames,
    TimerReader, TimerWriter,
};
pub use state::State;
pub use time::{Clock, Instant, Span};
pub use timer_poll::TimerPoll;
pub use tree::{Kind, StateId, StateInfo, Tree, TreeRow};

/// The parts of the snapshot format, with which another kind of machine writes its own, as `hfsm-chart` does.
///
/// [`Writer::envelope`](format::Writer::envelope) puts the header and checksum round a body, and
/// [`Reader::open`](format::Reader::open) checks them. The header names a [`SnapshotKind`], whose version it takes.
pub mod format {
    pub use crate::snapshot::envelope::version;
    pub use crate::snapshot::{Malformed, Reader, Writer, fingerprint};
}

/// What a module that declares a machine or writes states needs.
pub mod prelude {
    #[cfg(feature = "serde")]
    pub use crate::Snapshots;
    pub use crate::{
        Choice, Clock, Continuing, Control, Deadlines, Dice, Guard, Has, Machine, MinDuration,
        Mixin, Mixins, Outcome, Request, Requests, Restore, Runs, Scope, Select, State, Timed,
        Timeout, Tracked,
    };
}

/// What generated code calls. Not part of the API: it may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use hfsm_macros::splice;

    pub use crate::abilities::{InComposite, StateOf};
    pub use crate::control::Said;
    pub use crate::deadlines::Deadlines;
    pub use crate::engine::exports::*;
    pub use crate::graph::{Notes, Target};
    pub use crate::guard::Answer;
    pub use crate::inspect::{HooksOf, Inspector, NoHooks};
    pub use crate::machine::{
        AddTheQueryOptionToTheMachine, NameTheContextAsSecondParameterOfState,
    };
    pub use crate::mixin::{Mixed, NoMixins};
    pub use crate::owner::*;
    pub use crate::rules::{
        Caller, Cells, NOWHERE, Regions, Step, Stored, Strategy, TOP, in_composite, passed_up,
    };
    pub use crate::rules::{Journey, Layout, NoPayload, Node, Parts, Payloads, Queue, Region};
    pub use crate::scoped::{
        Fresh, borrow_value, give_back, put_value, supply, take_value, unaided, waits,
    };
    #[cfg(feature = "serde")]
    pub use crate::snapshot::exports::*;
    pub use crate::state::DefaultState;
    pub use crate::timer_poll::Round;
    pub use crate::unmarked::{Argument, Field, can_hold, unmarked};

    /// The traits of those checks. A glob import of them is used whichever one a lookup finds.
    pub mod lookup {
        pub use crate::Requests as _;
        pub use crate::engine::exports::NoDebug as _;
        pub use crate::graph::NoTarget as _;
        #[cfg(feature = "serde")]
        pub use crate::mixins::NoClock as _;
        pub use crate::scoped::NotFresh as _;
        pub use crate::unmarked::{AnyMixin as _, NoMixin as _, OwnMixin as _, Unwrapped as _};
    }
}
