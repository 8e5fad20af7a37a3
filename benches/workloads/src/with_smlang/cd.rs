//! `cd`, as a transition table.

use super::hooks;
use crate::contexts::Counters;
use crate::inputs::cd::{CD_DETECTED, END_PAUSE, OPEN_CLOSE, PAUSE, PLAY, STOP};

smlang::statemachine! {
    transitions: {
        *Empty + OpenClose / open_drawer = Open,
        Empty + CdDetected / read_disc = Stopped,
        Open + OpenClose / close_drawer = Empty,
        Stopped + OpenClose / open_drawer = Open,
        Stopped + Play / start = Playing,
        Playing + OpenClose / stop_and_open = Open,
        Playing + Pause / pause = Paused,
        Playing + Stop / stop = Stopped,
        Paused + OpenClose / stop_and_open = Open,
        Paused + EndPause / resume = Playing,
        Paused + Stop / stop = Stopped,
    }
}

pub type Machine = StateMachine<Counters>;

macro_rules! actions {
    ($($name:ident = $row:literal),+) => {$(
        fn $name(&mut self) -> Result<(), ()> {
            self.work($row);
            Ok(())
        }
    )+};
}

impl StateMachineContext for Counters {
    hooks! {
        on_entry_empty on_exit_empty = 0,
        on_entry_open on_exit_open = 1,
        on_entry_stopped on_exit_stopped = 2,
        on_entry_playing on_exit_playing = 3,
        on_entry_paused on_exit_paused = 4,
    }
    actions!(open_drawer = 0, read_disc = 1, close_drawer = 2, start = 3);
    actions!(stop_and_open = 4, pause = 5, stop = 6, resume = 7);
}

#[inline(never)]
pub fn step(machine: &mut Machine, _: &mut Counters) {
    let event = match machine.context().input {
        OPEN_CLOSE => Events::OpenClose,
        CD_DETECTED => Events::CdDetected,
        PLAY => Events::Play,
        PAUSE => Events::Pause,
        END_PAUSE => Events::EndPause,
        STOP => Events::Stop,
        _ => return,
    };
    // An error only says that no transition was taken.
    let _ = machine.process_event(event);
}
