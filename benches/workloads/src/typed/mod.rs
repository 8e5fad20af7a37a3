//! The workloads as `hfsm` machines, written as a user would write them.

pub mod cd;
pub mod deep;
pub mod guard;
pub mod ortho;
pub mod owner;
pub mod player;
pub mod tick;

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
