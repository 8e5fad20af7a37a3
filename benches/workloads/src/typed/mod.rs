//! The workloads as `hfsm` machines, written as a user would write them.

pub mod cd;
pub mod deep;
pub mod guard;
pub mod ortho;
pub mod owner;
pub mod player;
pub mod rows;
pub mod tick;

use crate::contexts::{Counters, Player};
use crate::driver::Subject;

macro_rules! subjects {
    ($context:ty: $($workload:ident)+) => {$(
        impl Subject for $workload::Machine {
            type Context = $context;
            const STEP: fn(&mut Self, &mut $context) = $workload::step;

            fn start(mut context: $context) -> Self {
                let mut machine = Self::default();
                machine.enter(&mut context);
                machine
            }
        }
    )+};
}
subjects!(Counters: cd deep guard ortho owner tick);
subjects!(Player: player);

use rows::cd as cd_rows;
subjects!(Counters: cd_rows);

/// The `enter` and `leave` that every state of the counters context has.
macro_rules! counted {
    ($machine:ty, $row:expr) => {
        fn enter(&mut self, _: &mut Scope<$machine>, counters: &mut Counters) {
            counters.enter($row);
        }
        fn leave(&mut self, _: &mut Scope<$machine>, counters: &mut Counters) {
            counters.leave($row);
        }
    };
}
use counted;
