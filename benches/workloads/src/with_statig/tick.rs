//! `tick`. Each state passes the step on to its superstate.

use statig::prelude::*;

use crate::contexts::Counters;
use crate::inputs::tick::TRIGGER;

pub struct Chart;

pub type Machine = statig::blocking::InitializedStateMachine<Chart>;

#[state_machine(initial = "State::t8()")]
impl Chart {
    #[superstate(entry_action = "enter_0", exit_action = "leave_0")]
    fn t0(context: &mut Counters) -> Outcome<State> {
        context.work(0);
        if context.input == TRIGGER { Transition(State::t1()) } else { Super }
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
    fn t1(context: &mut Counters) -> Outcome<State> {
        context.work(1);
        if context.input == TRIGGER + 1 { Transition(State::t8()) } else { Super }
    }
    #[action]
    fn enter_1(context: &mut Counters) {
        context.enter(1);
    }
    #[action]
    fn leave_1(context: &mut Counters) {
        context.leave(1);
    }

    #[superstate(superstate = "t0", entry_action = "enter_2", exit_action = "leave_2")]
    fn t2(context: &mut Counters) -> Outcome<State> {
        context.work(2);
        if context.input == TRIGGER + 2 { Transition(State::t3()) } else { Super }
    }
    #[action]
    fn enter_2(context: &mut Counters) {
        context.enter(2);
    }
    #[action]
    fn leave_2(context: &mut Counters) {
        context.leave(2);
    }

    #[state(superstate = "t0", entry_action = "enter_3", exit_action = "leave_3")]
    fn t3(context: &mut Counters) -> Outcome<State> {
        context.work(3);
        if context.input == TRIGGER + 3 { Transition(State::t8()) } else { Super }
    }
    #[action]
    fn enter_3(context: &mut Counters) {
        context.enter(3);
    }
    #[action]
    fn leave_3(context: &mut Counters) {
        context.leave(3);
    }

    #[superstate(superstate = "t2", entry_action = "enter_4", exit_action = "leave_4")]
    fn t4(context: &mut Counters) -> Outcome<State> {
        context.work(4);
        if context.input == TRIGGER + 4 { Transition(State::t5()) } else { Super }
    }
    #[action]
    fn enter_4(context: &mut Counters) {
        context.enter(4);
    }
    #[action]
    fn leave_4(context: &mut Counters) {
        context.leave(4);
    }

    #[state(superstate = "t2", entry_action = "enter_5", exit_action = "leave_5")]
    fn t5(context: &mut Counters) -> Outcome<State> {
        context.work(5);
        if context.input == TRIGGER + 5 { Transition(State::t8()) } else { Super }
    }
    #[action]
    fn enter_5(context: &mut Counters) {
        context.enter(5);
    }
    #[action]
    fn leave_5(context: &mut Counters) {
        context.leave(5);
    }

    #[superstate(superstate = "t4", entry_action = "enter_6", exit_action = "leave_6")]
    fn t6(context: &mut Counters) -> Outcome<State> {
        context.work(6);
        if context.input == TRIGGER + 6 { Transition(State::t7()) } else { Super }
    }
    #[action]
    fn enter_6(context: &mut Counters) {
        context.enter(6);
    }
    #[action]
    fn leave_6(context: &mut Counters) {
        context.leave(6);
    }

    #[state(superstate = "t4", entry_action = "enter_7", exit_action = "leave_7")]
    fn t7(context: &mut Counters) -> Outcome<State> {
        context.work(7);
        if context.input == TRIGGER + 7 { Transition(State::t8()) } else { Super }
    }
    #[action]
    fn enter_7(context: &mut Counters) {
        context.enter(7);
    }
    #[action]
    fn leave_7(context: &mut Counters) {
        context.leave(7);
    }

    #[state(superstate = "t6", entry_action = "enter_8", exit_action = "leave_8")]
    fn t8(context: &mut Counters) -> Outcome<State> {
        context.work(8);
        if context.input == TRIGGER + 8 { Transition(State::t9()) } else { Super }
    }
    #[action]
    fn enter_8(context: &mut Counters) {
        context.enter(8);
    }
    #[action]
    fn leave_8(context: &mut Counters) {
        context.leave(8);
    }

    #[state(superstate = "t6", entry_action = "enter_9", exit_action = "leave_9")]
    fn t9(context: &mut Counters) -> Outcome<State> {
        context.work(9);
        if context.input == TRIGGER + 9 { Transition(State::t8()) } else { Super }
    }
    #[action]
    fn enter_9(context: &mut Counters) {
        context.enter(9);
    }
    #[action]
    fn leave_9(context: &mut Counters) {
        context.leave(9);
    }
}

#[inline(never)]
pub fn step(machine: &mut Machine, context: &mut Counters) {
    machine.handle_with_context(&(), context);
}
