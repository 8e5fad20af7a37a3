//! `owner`: the owner makes a request in every step.

use hfsm::prelude::*;

use super::counted;
use crate::contexts::Counters;

#[hfsm::machine(context = Counters)]
pub type Machine = CompositeRoot<Leaf<0>, Leaf<1>>;

#[derive(Default)]
struct Leaf<const ID: usize>;

impl<const ID: usize> State<Machine> for Leaf<ID> {
    counted!(Machine, ID);
}

#[inline(never)]
pub fn step(machine: &mut Machine, counters: &mut Counters) {
    if machine.is_active::<Leaf<0>>() {
        machine.change_to::<Leaf<1>>();
    } else {
        machine.change_to::<Leaf<0>>();
    }
    machine.update(counters);
}
