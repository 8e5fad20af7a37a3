//! How an event travels.

use crate::support::*;

#[test]
fn an_ignored_event_bubbles_to_the_root() {
    let (mut fsm, mut script) = start!(Nested, D1);
    assert_eq!(flags(fsm.react(&(), &mut script)), "");
    assert_eq!(script.calls(), "r:D1 r:D r:P r:R");
}

#[test]
fn consume_stops_an_event() {
    let (mut fsm, mut script) = start!(Nested, D1);
    script.on_react("D", |control| control.consume());
    assert_eq!(flags(fsm.react(&(), &mut script)), "handled");
    assert_eq!(script.calls(), "r:D1 r:D");
}

#[test]
fn a_request_stops_an_event_and_settles_in_the_same_call() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_react("P1", |control| control.change_to::<A>());
    assert_eq!(flags(fsm.react(&(), &mut script)), "changed handled");
    assert_eq!(script.calls(), "r:P1 ?A -P1 -P +A");
}

#[test]
fn schedule_does_not_stop_an_event() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_react("P1", |control| control.schedule::<Q2>());
    assert_eq!(flags(fsm.react(&(), &mut script)), "");
    assert_eq!(script.calls(), "r:P1 r:P r:R");
}

#[test]
fn a_vetoed_event_is_handled_and_cancelled() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_react("P1", |control| control.change_to::<A>());
    script.on_substitute("A", |guard| guard.cancel());
    assert_eq!(flags(fsm.react(&(), &mut script)), "handled cancelled");
    assert_eq!(script.calls(), "r:P1 ?A");
}

#[test]
fn every_branch_gets_the_event_before_any_moves() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_react("X1", |control| control.change_to::<X2>());
    script.on_react("Y1", |control| control.change_to::<Y2>());
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:X1 r:Y1 ?X2 ?Y2 -X1 +X2 -Y1 +Y2");
}

#[test]
fn one_branch_keeps_an_event_from_the_head_but_not_from_its_sibling() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_react("X1", |control| control.consume());
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:X1 r:Y1 r:Y");
}

#[test]
fn an_event_that_no_branch_takes_reaches_their_head() {
    let (mut fsm, mut script) = start!(Split, O);
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:X1 r:X r:Y1 r:Y r:O");
}

#[test]
fn a_state_that_the_owner_moved_away_from_gets_no_event() {
    let (mut fsm, mut script) = start!(Flat);
    fsm.change_to::<B>();
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "?B -A +B r:B");
}
