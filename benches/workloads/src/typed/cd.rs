//! `cd`: a flat CD player that makes one transition for each event.

use hfsm::prelude::*;

use super::counted;
use crate::contexts::Counters;
use crate::inputs::cd::{CD_DETECTED, END_PAUSE, OPEN_CLOSE, PAUSE, PLAY, STOP};

#[hfsm::machine(context = Counters, event = u32)]
pub type Machine = CompositeRoot<Empty, Open, Stopped, Playing, Paused>;

macro_rules! state {
    ($name:ident = $id:literal: $($event:ident / $action:literal => $target:ident),+) => {
        #[derive(Default)]
        struct $name;

        impl State<Machine> for $name {
            counted!(Machine, $id);

            fn react(&mut self, event: &u32, control: &mut Control<Machine>, counters: &mut Counters) {
                match *event {
                    $($event => {
                        counters.work($action);
                        control.change_to::<$target>();
                    })+
                    _ => {}
                }
            }
        }
    };
}

state!(Empty = 0: OPEN_CLOSE / 0 => Open, CD_DETECTED / 1 => Stopped);
state!(Open = 1: OPEN_CLOSE / 2 => Empty);
state!(Stopped = 2: OPEN_CLOSE / 0 => Open, PLAY / 3 => Playing);
state!(Playing = 3: OPEN_CLOSE / 4 => Open, PAUSE / 5 => Paused, STOP / 6 => Stopped);
state!(Paused = 4: OPEN_CLOSE / 4 => Open, END_PAUSE / 7 => Playing, STOP / 6 => Stopped);

#[inline(never)]
pub fn step(machine: &mut Machine, counters: &mut Counters) {
    let event = counters.input;
    machine.react(&event, counters);
}
