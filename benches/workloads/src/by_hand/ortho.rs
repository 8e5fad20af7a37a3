//! `ortho`, with a flag for each branch.

use crate::contexts::Counters;

/// Whether each branch is in its second leaf.
#[derive(Clone, Copy, Default)]
pub struct Machine([bool; 4]);

#[inline(always)]
fn branch<const K: usize>(m: &mut Machine, c: &mut Counters) {
    if c.input & (1 << K) == 0 {
        return;
    }
    if m.0[K] {
        c.leave(2 * K + 1);
        c.enter(2 * K);
    } else {
        c.leave(2 * K);
        c.enter(2 * K + 1);
    }
    m.0[K] = !m.0[K];
}

#[inline(never)]
pub fn step(m: &mut Machine, c: &mut Counters) {
    branch::<0>(m, c);
    branch::<1>(m, c);
    branch::<2>(m, c);
    branch::<3>(m, c);
}
