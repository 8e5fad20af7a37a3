//! `cd`, as rows.

use crate::contexts::Counters;
use crate::inputs::cd::{CD_DETECTED, END_PAUSE, OPEN_CLOSE, PAUSE, PLAY, STOP};

#[hfsm::machine(context = Counters, event = u32, transitions {
    Empty { &OPEN_CLOSE => Open then cx.work(0), &CD_DETECTED => Stopped then cx.work(1) }
    Open { &OPEN_CLOSE => Empty then cx.work(2) }
    Stopped { &OPEN_CLOSE => Open then cx.work(0), &PLAY => Playing then cx.work(3) }
    Playing | Paused { &OPEN_CLOSE => Open then cx.work(4), &STOP => Stopped then cx.work(6) }
    Playing { &PAUSE => Paused then cx.work(5) }
    Paused { &END_PAUSE => Playing then cx.work(7) }
})]
pub type Machine = CompositeRoot<Empty, Open, Stopped, Playing, Paused>;

macro_rules! states {
    ($($name:ident = $id:literal),+) => {
        #[hfsm::states(Machine)]
        mod states {
            use hfsm::State;

            use super::{Counters, Machine};
            $(
                pub struct $name;

                impl State for $name {
                    fn enter(counters: &mut Counters) {
                        counters.enter($id);
                    }
                    fn leave(counters: &mut Counters) {
                        counters.leave($id);
                    }
                }
            )+
        }
        use states::{$($name),+};
    };
}

states!(Empty = 0, Open = 1, Stopped = 2, Playing = 3, Paused = 4);

#[inline(never)]
pub fn step(machine: &mut Machine, counters: &mut Counters) {
    let event = counters.input;
    machine.react(&event, counters);
}
