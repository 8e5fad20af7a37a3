//! `tick`: five levels update, and none moves.

use hfsm::prelude::*;

use super::counted;
use crate::contexts::Counters;
use crate::inputs::tick::TRIGGER;

#[hfsm::machine(context = Counters)]
pub type Machine = CompositeRoot<
    Composite<
        T<0>,
        Composite<T<2>, Composite<T<4>, Composite<T<6>, T<8>, T<9>>, T<7>>, T<5>>,
        T<3>,
    >,
    T<1>,
>;

#[derive(Default)]
struct T<const ID: usize>;

macro_rules! states {
    ($($id:literal)*) => {$(
        impl State<Machine> for T<$id> {
            counted!(Machine, $id);

            fn update(&mut self, _: &mut Scope<Machine>, counters: &mut Counters) {
                counters.work($id);
            }
            fn transition(&mut self, control: &mut Control<Machine>, counters: &mut Counters) {
                if counters.input == TRIGGER + $id {
                    control.change_to::<T<{ $id ^ 1 }>>();
                }
            }
        }
    )*};
}
states!(0 1 2 3 4 5 6 7 8 9);

#[inline(never)]
pub fn step(machine: &mut Machine, counters: &mut Counters) {
    machine.update(counters);
}
