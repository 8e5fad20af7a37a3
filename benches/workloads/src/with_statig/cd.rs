//! `cd`, with the input as the event.

use statig::prelude::*;

use crate::contexts::Counters;
use crate::inputs::cd::{CD_DETECTED, END_PAUSE, OPEN_CLOSE, PAUSE, PLAY, STOP};

pub struct Chart;

pub type Machine = statig::blocking::InitializedStateMachine<Chart>;

#[state_machine(initial = "State::empty()")]
impl Chart {
    #[state(entry_action = "enter_0", exit_action = "leave_0")]
    fn empty(event: &u32, context: &mut Counters) -> Outcome<State> {
        match *event {
            OPEN_CLOSE => act(context, 0, State::open()),
            CD_DETECTED => act(context, 1, State::stopped()),
            _ => Handled,
        }
    }
    #[action]
    fn enter_0(context: &mut Counters) {
        context.enter(0);
    }
    #[action]
    fn leave_0(context: &mut Counters) {
        context.leave(0);
    }

    #[state(entry_action = "enter_1", exit_action = "leave_1")]
    fn open(event: &u32, context: &mut Counters) -> Outcome<State> {
        match *event {
            OPEN_CLOSE => act(context, 2, State::empty()),
            _ => Handled,
        }
    }
    #[action]
    fn enter_1(context: &mut Counters) {
        context.enter(1);
    }
    #[action]
    fn leave_1(context: &mut Counters) {
        context.leave(1);
    }

    #[state(entry_action = "enter_2", exit_action = "leave_2")]
    fn stopped(event: &u32, context: &mut Counters) -> Outcome<State> {
        match *event {
            OPEN_CLOSE => act(context, 0, State::open()),
            PLAY => act(context, 3, State::playing()),
            _ => Handled,
        }
    }
    #[action]
    fn enter_2(context: &mut Counters) {
        context.enter(2);
    }
    #[action]
    fn leave_2(context: &mut Counters) {
        context.leave(2);
    }

    #[state(entry_action = "enter_3", exit_action = "leave_3")]
    fn playing(event: &u32, context: &mut Counters) -> Outcome<State> {
        match *event {
            OPEN_CLOSE => act(context, 4, State::open()),
            PAUSE => act(context, 5, State::paused()),
            STOP => act(context, 6, State::stopped()),
            _ => Handled,
        }
    }
    #[action]
    fn enter_3(context: &mut Counters) {
        context.enter(3);
    }
    #[action]
    fn leave_3(context: &mut Counters) {
        context.leave(3);
    }

    #[state(entry_action = "enter_4", exit_action = "leave_4")]
    fn paused(event: &u32, context: &mut Counters) -> Outcome<State> {
        match *event {
            OPEN_CLOSE => act(context, 4, State::open()),
            END_PAUSE => act(context, 7, State::playing()),
            STOP => act(context, 6, State::stopped()),
            _ => Handled,
        }
    }
    #[action]
    fn enter_4(context: &mut Counters) {
        context.enter(4);
    }
    #[action]
    fn leave_4(context: &mut Counters) {
        context.leave(4);
    }
}

#[inline(never)]
pub fn step(machine: &mut Machine, context: &mut Counters) {
    let event = context.input;
    machine.handle_with_context(&event, context);
}

#[inline(always)]
fn act(context: &mut Counters, action: usize, target: State) -> Outcome<State> {
    context.work(action);
    Transition(target)
}
