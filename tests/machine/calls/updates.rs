//! The order of `update` and `transition`, and what silences a state.

use crate::support::*;

#[test]
fn each_state_updates_and_then_decides_outermost_first() {
    let (mut fsm, mut script) = start!(Nested, P1);
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:P1 t:P1");
}

#[test]
fn a_request_settles_in_the_same_step_and_the_new_state_waits_for_the_next() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_transition("A", |control| control.change_to::<B>());
    script.on_transition("B", |control| control.change_to::<C>());
    assert_eq!(flags(fsm.update(&mut script)), "changed");
    assert_eq!(script.calls(), "u:A t:A ?B -A +B");
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:B t:B ?C -B +C");
}

#[test]
fn a_head_that_requests_silences_its_sub_states() {
    let (mut fsm, mut script) = start!(Nested, D1);
    script.on_transition("P", |control| control.change_to::<A>());
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:D u:D1 ?A -D1 -D -P +A");
}

#[test]
fn a_head_that_consumes_silences_its_sub_states() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("R", |control| control.consume());
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(script.calls(), "u:R t:R u:P u:P1");
}

#[test]
fn schedule_silences_nobody() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("P", |control| control.schedule::<Q2>());
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:P1 t:P1");
    assert!(fsm.is_resumable::<Q2>());
}

#[test]
fn orthogonal_siblings_are_never_silenced() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_transition("X", |control| control.change_to::<X2>());
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:O t:O u:X t:X u:X1 u:Y t:Y u:Y1 t:Y1 ?X2 -X1 +X2");
}

#[test]
fn silenced_states_decide_after_all_when_their_head_is_refused() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("P", |control| control.change_to::<A>());
    script.on_substitute("A", |guard| guard.cancel());
    script.on_transition("P1", |control| control.change_to::<P2>());
    assert_eq!(flags(fsm.update(&mut script)), "changed cancelled");
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:P1 ?A t:P1 ?P2 -P1 +P2");
}

#[test]
fn silenced_states_get_only_one_more_settling() {
    let (mut fsm, mut script) = start!(Nested, D1);
    script.on_transition("P", |control| control.change_to::<A>());
    script.on_transition("D", |control| control.change_to::<A>());
    script.on_substitute("A", |guard| guard.cancel());
    assert_eq!(flags(fsm.update(&mut script)), "cancelled");
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:D u:D1 ?A t:D ?A");
}

#[test]
fn silenced_states_stay_silent_when_something_else_moves() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_transition("X", |control| control.change_to::<X2>());
    script.on_substitute("X2", |guard| guard.cancel());
    script.on_transition("Y1", |control| control.change_to::<Y2>());
    assert_eq!(flags(fsm.update(&mut script)), "changed cancelled");
    assert_eq!(script.calls(), "u:O t:O u:X t:X u:X1 u:Y t:Y u:Y1 t:Y1 ?X2 ?Y2 -Y1 +Y2");
}

#[test]
fn silenced_states_stay_silent_when_no_guard_refused() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("P", |control| control.change_to::<P1>());
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:P1");
}

#[test]
fn the_outcome_covers_the_whole_call() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_substitute("B", |guard| guard.cancel());
    script.on_react("A", |control| control.change_to::<C>());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.react(&(), &mut script)), "changed handled cancelled");
    assert_eq!(script.calls(), "?B r:A ?C -A +C");
}

#[test]
fn outcomes_combine() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    script.on_react("A", |control| control.consume());
    let mut outcome = Outcome::default();
    assert_eq!(flags(outcome), "");
    outcome |= fsm.enter(&mut script);
    assert_eq!(flags(outcome | fsm.react(&(), &mut script)), "changed handled");
}
