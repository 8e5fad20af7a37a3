//! The baseline: each workload as an `enum` and a `match`.
//!
//! Every state's hooks are spelled out. No measured path indexes counters by a run-time state
//! number, because real states have different code and could not do that either.

#![allow(clippy::enum_glob_use, reason = "the matches read as tables")]

pub mod cd;
pub mod deep;
pub mod floor;
pub mod guard;
pub mod ortho;
pub mod owner;
pub mod player;
pub mod tick;

use crate::contexts::{Counters, Player};
use crate::driver::Subject;

macro_rules! subjects {
    ($context:ty: $($workload:ident)+) => {$(
        impl Subject for $workload::Machine {
            type Context = $context;
            const STEP: fn(&mut Self, &mut $context) = $workload::step;

            fn start(_: $context) -> Self {
                Self::default()
            }
        }
    )+};
}
subjects!(Counters: cd deep floor guard ortho owner tick);
subjects!(Player: player);

/// Runs the `enter` or `leave` hooks of the listed states, in order.
macro_rules! hooks {
    ($c:ident.$hook:ident: $($id:literal)*) => {{ $($c.$hook($id);)* }};
}
use hooks;
