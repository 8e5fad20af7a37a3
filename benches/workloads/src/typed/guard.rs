//! `guard`: a guard redirects every other step.

use hfsm::prelude::*;

use super::counted;
use crate::contexts::Counters;

#[hfsm::machine(context = Counters)]
pub type Machine = CompositeRoot<Home, Guarded, Detour>;

#[derive(Default)]
struct Home;
#[derive(Default)]
struct Guarded;
#[derive(Default)]
struct Detour;

impl State<Machine> for Home {
    counted!(Machine, 0);

    fn transition(&mut self, control: &mut Control<Machine>, _: &mut Counters) {
        control.change_to::<Guarded>();
    }
}

impl State<Machine> for Guarded {
    counted!(Machine, 1);

    fn substitute(&mut self, guard: &mut Guard<Machine>, counters: &mut Counters) {
        if counters.input & 1 == 1 {
            guard.change_to::<Detour>();
        }
    }
    fn transition(&mut self, control: &mut Control<Machine>, _: &mut Counters) {
        control.change_to::<Home>();
    }
}

impl State<Machine> for Detour {
    counted!(Machine, 2);

    fn transition(&mut self, control: &mut Control<Machine>, _: &mut Counters) {
        control.change_to::<Home>();
    }
}

#[inline(never)]
pub fn step(machine: &mut Machine, counters: &mut Counters) {
    machine.update(counters);
}
