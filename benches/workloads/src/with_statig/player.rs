//! `player`. statig asks the leaf first and stops at a transition, so each leaf does its parent's
//! update and defers when the parent would move.

use statig::prelude::*;

use crate::contexts::Player;
use crate::inputs::player::{PERK, SPRINT};

pub struct Chart;

pub type Machine = statig::blocking::InitializedStateMachine<Chart>;

#[state_machine(initial = "State::walk_idle()")]
impl Chart {
    #[superstate(entry_action = "enter_1", exit_action = "leave_1")]
    fn walking(context: &mut Player) -> Outcome<State> {
        if context.held(SPRINT) { Transition(State::sprint_idle()) } else { Handled }
    }
    #[action]
    fn enter_1(context: &mut Player) {
        context.enter(1);
    }
    #[action]
    fn leave_1(context: &mut Player) {
        context.leave(1);
    }

    #[state(superstate = "walking", entry_action = "enter_2", exit_action = "leave_2")]
    fn walk_idle(context: &mut Player) -> Outcome<State> {
        context.distance += 1;
        if context.held(SPRINT) {
            Super
        } else if context.wants_fire() {
            Transition(State::firing())
        } else if context.wants_reload() {
            Transition(State::walk_reloading())
        } else {
            Handled
        }
    }
    #[action]
    fn enter_2(context: &mut Player) {
        context.enter(2);
    }
    #[action]
    fn leave_2(context: &mut Player) {
        context.leave(2);
    }

    #[state(superstate = "walking", entry_action = "enter_3", exit_action = "leave_3")]
    fn firing(context: &mut Player) -> Outcome<State> {
        context.distance += 1;
        context.timer += 1;
        if context.held(SPRINT) {
            Super
        } else if context.firing_done() {
            Transition(State::walk_idle())
        } else {
            Handled
        }
    }
    #[action]
    fn enter_3(context: &mut Player) {
        context.enter(3);
    }
    #[action]
    fn leave_3(context: &mut Player) {
        context.leave(3);
    }

    #[state(superstate = "walking", entry_action = "enter_4", exit_action = "leave_4")]
    fn walk_reloading(context: &mut Player) -> Outcome<State> {
        context.distance += 1;
        context.timer += 1;
        if context.held(SPRINT) {
            Super
        } else if context.reloading_done() {
            Transition(State::walk_idle())
        } else {
            Handled
        }
    }
    #[action]
    fn enter_4(context: &mut Player) {
        context.enter(4);
    }
    #[action]
    fn leave_4(context: &mut Player) {
        context.leave(4);
    }

    #[superstate(entry_action = "enter_5", exit_action = "leave_5")]
    fn sprinting(context: &mut Player) -> Outcome<State> {
        if context.held(SPRINT) { Handled } else { Transition(State::walk_idle()) }
    }
    #[action]
    fn enter_5(context: &mut Player) {
        context.enter(5);
    }
    #[action]
    fn leave_5(context: &mut Player) {
        context.leave(5);
    }

    #[state(superstate = "sprinting", entry_action = "enter_6", exit_action = "leave_6")]
    fn sprint_idle(context: &mut Player) -> Outcome<State> {
        context.distance += 3;
        if !context.held(SPRINT) {
            Super
        } else if context.held(PERK) && context.wants_reload() {
            Transition(State::sprint_reloading())
        } else {
            Handled
        }
    }
    #[action]
    fn enter_6(context: &mut Player) {
        context.enter(6);
    }
    #[action]
    fn leave_6(context: &mut Player) {
        context.leave(6);
    }

    #[state(superstate = "sprinting", entry_action = "enter_7", exit_action = "leave_7")]
    fn sprint_reloading(context: &mut Player) -> Outcome<State> {
        context.distance += 3;
        context.timer += 1;
        if !context.held(SPRINT) {
            Super
        } else if context.reloading_done() {
            Transition(State::sprint_idle())
        } else {
            Handled
        }
    }
    #[action]
    fn enter_7(context: &mut Player) {
        context.enter(7);
    }
    #[action]
    fn leave_7(context: &mut Player) {
        context.leave(7);
    }
}

#[inline(never)]
pub fn step(machine: &mut Machine, context: &mut Player) {
    machine.handle_with_context(&(), context);
}
