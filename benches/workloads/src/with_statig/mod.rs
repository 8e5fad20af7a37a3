//! The workloads that statig can express. It has no orthogonal regions and no history.

#![allow(clippy::trivially_copy_pass_by_ref, reason = "statig fixes the handlers' signatures")]

pub mod cd;
pub mod player;
pub mod tick;

use statig::prelude::*;

use crate::contexts::{Counters, Player};
use crate::driver::Subject;

macro_rules! subjects {
    ($context:ty: $($workload:ident)+) => {$(
        impl Subject for $workload::Machine {
            type Context = $context;
            const STEP: fn(&mut Self, &mut $context) = $workload::step;

            fn start(mut context: $context) -> Self {
                $workload::Chart.uninitialized_state_machine().init_with_context(&mut context)
            }
        }
    )+};
}
subjects!(Counters: cd tick);
subjects!(Player: player);
