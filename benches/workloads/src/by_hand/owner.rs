//! `owner`, where the owner makes the move itself.

use crate::contexts::Counters;

#[derive(Clone, Copy, Default)]
pub struct Machine {
    in_second: bool,
}

#[inline(never)]
pub fn step(m: &mut Machine, c: &mut Counters) {
    if m.in_second {
        c.leave(1);
        c.enter(0);
    } else {
        c.leave(0);
        c.enter(1);
    }
    m.in_second = !m.in_second;
}
