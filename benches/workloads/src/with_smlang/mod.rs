//! The workloads that smlang can express. Its machines are flat, and own their context.

pub mod cd;
pub mod player;

use crate::contexts::{Counters, Player};
use crate::driver::Subject;

macro_rules! subject {
    ($context:ty: $workload:ident) => {
        impl Subject for $workload::Machine {
            type Context = $context;
            const STEP: fn(&mut Self, &mut $context) = $workload::step;
            const BYTES: usize = size_of::<$workload::States>();

            fn start(context: $context) -> Self {
                Self::new(context)
            }
            fn context<'a>(&'a mut self, _: &'a mut $context) -> &'a mut $context {
                self.context_mut()
            }
        }
    };
}
subject!(Counters: cd);
subject!(Player: player);

/// The entry and exit hooks of each state, from their names and the state's id.
macro_rules! hooks {
    ($($entry:ident $exit:ident = $id:literal,)+) => {$(
        fn $entry(&mut self) {
            self.enter($id);
        }
        fn $exit(&mut self) {
            self.leave($id);
        }
    )+};
}
use hooks;
