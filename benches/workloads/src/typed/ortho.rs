//! `ortho`: four orthogonal branches that switch independently.

use hfsm::prelude::*;

use super::counted;
use crate::contexts::Counters;

#[hfsm::machine(context = Counters)]
pub type Machine = OrthogonalRoot<
    Composite<_, Leaf<0>, Leaf<1>>,
    Composite<_, Leaf<2>, Leaf<3>>,
    Composite<_, Leaf<4>, Leaf<5>>,
    Composite<_, Leaf<6>, Leaf<7>>,
>;

#[derive(Default)]
struct Leaf<const ID: usize>;

macro_rules! states {
    ($($id:literal)*) => {$(
        impl State<Machine> for Leaf<$id> {
            counted!(Machine, $id);

            fn transition(&mut self, control: &mut Control<Machine>, counters: &mut Counters) {
                if counters.input & 1 << ($id / 2) != 0 {
                    control.change_to::<Leaf<{ $id ^ 1 }>>();
                }
            }
        }
    )*};
}
states!(0 1 2 3 4 5 6 7);

#[inline(never)]
pub fn step(machine: &mut Machine, counters: &mut Counters) {
    machine.update(counters);
}
