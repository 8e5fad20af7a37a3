//! `cd`, as one match on state and event.

use crate::contexts::Counters;
use crate::inputs::cd::{CD_DETECTED, END_PAUSE, OPEN_CLOSE, PAUSE, PLAY, STOP};

#[derive(Clone, Copy, Default)]
pub enum Machine {
    #[default]
    Empty,
    Open,
    Stopped,
    Playing,
    Paused,
}

#[inline(never)]
pub fn step(m: &mut Machine, c: &mut Counters) {
    use Machine::*;
    macro_rules! go {
        ($from:ident, $action:literal, $to:ident) => {{
            c.leave($from as usize);
            c.work($action);
            c.enter($to as usize);
            *m = $to;
        }};
    }
    match (*m, c.input) {
        (Empty, OPEN_CLOSE) => go!(Empty, 0, Open),
        (Empty, CD_DETECTED) => go!(Empty, 1, Stopped),
        (Open, OPEN_CLOSE) => go!(Open, 2, Empty),
        (Stopped, OPEN_CLOSE) => go!(Stopped, 0, Open),
        (Stopped, PLAY) => go!(Stopped, 3, Playing),
        (Playing, OPEN_CLOSE) => go!(Playing, 4, Open),
        (Playing, PAUSE) => go!(Playing, 5, Paused),
        (Playing, STOP) => go!(Playing, 6, Stopped),
        (Paused, OPEN_CLOSE) => go!(Paused, 4, Open),
        (Paused, END_PAUSE) => go!(Paused, 7, Playing),
        (Paused, STOP) => go!(Paused, 6, Stopped),
        _ => {}
    }
}
