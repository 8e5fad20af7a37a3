//! A panic in a callback leaves a machine that can still be used.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::*;

fn panics(call: impl FnOnce() -> Outcome) {
    assert!(catch_unwind(AssertUnwindSafe(call)).is_err());
}

#[test]
fn a_panic_in_substitute_drops_the_request() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_substitute("P1", |_| panic!());
    fsm.change_to::<P>();
    panics(|| fsm.apply(&mut script));
    assert_eq!(script.calls(), "?P ?P1");
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:R t:R u:A t:A");
}

#[test]
fn a_panic_in_substitute_at_first_entry_leaves_the_machine_not_entered() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    script.on_substitute("A", |_| panic!());
    panics(|| fsm.update(&mut script));
    assert!(!fsm.is_entered());
    script.reset();
    fsm.update(&mut script);
    assert_eq!(script.calls(), "?A +A u:A t:A");
}

#[test]
fn a_panic_in_update_drops_the_requests_of_the_step() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("R", |control| control.change_to::<A>());
    script.on_update("P1", |_| panic!());
    panics(|| fsm.update(&mut script));
    script.reset();
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:P1 t:P1");
}

#[test]
fn a_panic_in_transition_drops_the_requests_of_the_step() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_transition("A", |control| control.change_to::<B>());
    script.on_transition("A", |_| panic!());
    panics(|| fsm.update(&mut script));
    script.reset();
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:A t:A");
}

#[test]
fn a_panic_in_react_drops_the_requests_of_other_branches() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_react("X1", |control| control.change_to::<X2>());
    script.on_react("Y1", |_| panic!());
    panics(|| fsm.react(&(), &mut script));
    script.reset();
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:X1 r:X r:Y1 r:Y r:O");
}

#[test]
fn after_a_panic_in_enter_the_machine_enters_anew() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_enter("P", |_| panic!());
    script.on_transition("A", |control| control.change_to::<P2>());
    panics(|| fsm.update(&mut script));
    assert_eq!(script.moves(), "-A +P");
    assert!(!fsm.is_entered() && !fsm.is_active::<P>());
    assert_eq!(active(&fsm), "");
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?R ?A +R +A");
}

#[test]
fn after_a_panic_in_leave_the_machine_enters_anew() {
    let (mut fsm, mut script) = start!(Split, X2);
    script.on_leave("X", |_| panic!());
    fsm.change_to::<B>();
    panics(|| fsm.apply(&mut script));
    assert_eq!(script.calls(), "?B -X2 -X");
    assert!(!fsm.is_entered() && !fsm.is_active::<Y1>());
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?A +A");
}

#[test]
fn a_panic_while_the_machine_leaves_does_not_make_it_leave_twice() {
    let (mut fsm, mut script) = start!(Nested, P2);
    script.on_leave("P", |_| panic!());
    assert!(catch_unwind(AssertUnwindSafe(|| fsm.leave(&mut script))).is_err());
    fsm.leave(&mut script);
    assert_eq!(script.calls(), "-P2 -P");
    fsm.enter(&mut script);
    assert_eq!(script.calls(), "?R ?A +R +A");
}

#[test]
fn a_panic_undoes_a_schedule_of_the_same_callback() {
    let (mut fsm, mut script) = start!(Nested, P1, A);
    script.on_transition("A", |control| {
        control.schedule::<P2>();
        control.schedule::<Q2>();
        panic!()
    });
    panics(|| fsm.update(&mut script));
    assert!(fsm.is_resumable::<P1>());
    assert!(!fsm.is_resumable::<P2>() && !fsm.is_resumable::<Q2>());
}

#[test]
fn a_panic_undoes_a_schedule_of_an_earlier_callback_in_the_step() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_transition("R", |control| control.schedule::<P2>());
    script.on_update("A", |_| panic!());
    panics(|| fsm.update(&mut script));
    assert!(!fsm.is_resumable::<P2>());
}

#[test]
fn a_panic_undoes_the_schedule_of_a_guard_and_of_an_event() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_react("A", |control| {
        control.schedule::<P2>();
        control.change_to::<Q>();
    });
    script.on_substitute("Q", |guard| guard.schedule::<D2>());
    script.on_substitute("Q1", |_| panic!());
    panics(|| fsm.react(&(), &mut script));
    assert!(!fsm.is_resumable::<P2>() && !fsm.is_resumable::<D2>());
}

#[test]
fn a_panic_keeps_the_schedules_of_the_owner_and_of_earlier_steps() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_transition("A", |control| control.schedule::<P2>());
    fsm.update(&mut script);
    fsm.schedule::<Q2>();
    script.on_update("A", |_| panic!());
    panics(|| fsm.update(&mut script));
    assert!(fsm.is_resumable::<P2>() && fsm.is_resumable::<Q2>());
}
