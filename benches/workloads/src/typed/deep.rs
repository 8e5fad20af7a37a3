//! `deep`: four levels leave and four enter in every step, half the time from history.

use hfsm::prelude::*;

use super::counted;
use crate::contexts::Counters;

#[hfsm::machine(context = Counters)]
pub type Machine = CompositeRoot<
    Composite<
        SideA,
        Composite<D<4>, Composite<D<8>, D<16>, D<17>>, Composite<D<9>, D<18>, D<19>>>,
        Composite<D<5>, Composite<D<10>, D<20>, D<21>>, Composite<D<11>, D<22>, D<23>>>,
    >,
    Orthogonal<
        SideB,
        Composite<D<6>, Composite<D<12>, D<24>, D<25>>, Composite<D<13>, D<26>, D<27>>>,
        Composite<D<7>, Composite<D<14>, D<28>, D<29>>, Composite<D<15>, D<30>, D<31>>>,
    >,
>;

#[derive(Default)]
struct D<const ID: usize>;

impl<const ID: usize> State<Machine> for D<ID> {
    counted!(Machine, ID);
}

macro_rules! side {
    ($name:ident = $id:literal, resumes $other:ident, $($input:literal => $leaf:literal)+) => {
        #[derive(Default)]
        struct $name;

        impl State<Machine> for $name {
            counted!(Machine, $id);

            fn update(&mut self, _: &mut Scope<Machine>, counters: &mut Counters) {
                counters.work($id);
            }
            // In a library crate LLVM keeps a callback with nine requests apart unless it is told.
            #[inline]
            fn transition(&mut self, control: &mut Control<Machine>, counters: &mut Counters) {
                match counters.input {
                    $($input => control.change_to::<D<$leaf>>(),)+
                    _ => control.resume::<$other>(),
                }
            }
        }
    };
}

side!(SideA = 2, resumes SideB, 0 => 24 1 => 25 2 => 26 3 => 27 4 => 28 5 => 29 6 => 30 7 => 31);
side!(SideB = 3, resumes SideA, 0 => 16 1 => 17 2 => 18 3 => 19 4 => 20 5 => 21 6 => 22 7 => 23);

#[inline(never)]
pub fn step(machine: &mut Machine, counters: &mut Counters) {
    machine.update(counters);
}
