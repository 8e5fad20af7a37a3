//! `tick`, dispatched on the active leaf.

use super::hooks;
use crate::contexts::Counters;
use crate::inputs::tick::TRIGGER;

/// The active leaf.
#[derive(Clone, Copy, Default)]
pub enum Machine {
    #[default]
    T8,
    T9,
    T7,
    T5,
    T3,
    T1,
}

#[inline(always)]
#[allow(clippy::cast_possible_truncation, reason = "ids are below 10")]
fn update(c: &mut Counters, id: usize) -> bool {
    c.work(id);
    c.input == TRIGGER + id as u32
}

#[inline(never)]
pub fn step(m: &mut Machine, c: &mut Counters) {
    use Machine::*;
    // `|`, not `||`: every active state is updated.
    let requested = match *m {
        T8 => update(c, 0) | update(c, 2) | update(c, 4) | update(c, 6) | update(c, 8),
        T9 => update(c, 0) | update(c, 2) | update(c, 4) | update(c, 6) | update(c, 9),
        T7 => update(c, 0) | update(c, 2) | update(c, 4) | update(c, 7),
        T5 => update(c, 0) | update(c, 2) | update(c, 5),
        T3 => update(c, 0) | update(c, 3),
        T1 => update(c, 1),
    };
    if requested {
        change(m, c);
    }
}

#[cold]
#[rustfmt::skip]
fn change(m: &mut Machine, c: &mut Counters) {
    use Machine::*;
    let source = (c.input - TRIGGER) as usize;
    let chain: &[usize] = match *m {
        T8 => &[8, 6, 4, 2, 0],
        T9 => &[9, 6, 4, 2, 0],
        T7 => &[7, 4, 2, 0],
        T5 => &[5, 2, 0],
        T3 => &[3, 0],
        T1 => &[1],
    };
    for &id in chain {
        c.leave(id);
        if id == source {
            break;
        }
    }
    *m = match source ^ 1 {
        0 => { hooks!(c.enter: 0 2 4 6 8); T8 }
        2 => { hooks!(c.enter: 2 4 6 8); T8 }
        4 => { hooks!(c.enter: 4 6 8); T8 }
        6 => { hooks!(c.enter: 6 8); T8 }
        8 => { hooks!(c.enter: 8); T8 }
        1 => { hooks!(c.enter: 1); T1 }
        3 => { hooks!(c.enter: 3); T3 }
        5 => { hooks!(c.enter: 5); T5 }
        7 => { hooks!(c.enter: 7); T7 }
        _ => { hooks!(c.enter: 9); T9 }
    };
}
