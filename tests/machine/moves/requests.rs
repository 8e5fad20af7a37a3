//! What each request moves, and how several combine.

use std::cell::RefCell;
use std::rc::Rc;

use crate::support::*;

#[test]
fn nothing_moves_when_a_request_is_made() {
    let (mut fsm, mut script) = start!(Flat);
    fsm.change_to::<B>();
    assert_eq!(script.calls(), "");
    assert_eq!(active(&fsm), "A");
}

#[test]
fn a_region_is_entered_at_its_initial_state() {
    let (mut fsm, mut script) = start!(Nested);
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P ?P1 -A +P +P1");
}

#[test]
fn a_deep_target_brings_in_its_ancestors_and_no_initial_state() {
    let (mut fsm, mut script) = start!(Nested);
    fsm.change_to::<D2>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P ?D ?D2 -A +P +D +D2");
    assert_eq!(active(&fsm), "R P D D2");
}

#[test]
fn states_that_stay_get_no_call() {
    let (mut fsm, mut script) = start!(Nested, D1);
    fsm.change_to::<P2>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P2 -D1 -D +P2");
}

#[test]
fn change_to_an_active_leaf_does_nothing() {
    let (mut fsm, mut script) = start!(Flat);
    fsm.change_to::<A>();
    assert_eq!(flags(fsm.apply(&mut script)), "");
    assert_eq!(script.calls(), "");
}

#[test]
fn change_to_an_active_region_resets_what_is_below_it() {
    let (mut fsm, mut script) = start!(Nested, P2);
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P1 -P2 +P1");
}

#[test]
fn change_to_the_root_ends_in_the_initial_state() {
    let (mut fsm, mut script) = start!(Nested, Q2);
    fsm.change_to::<R>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?A -Q2 -Q +A");
}

#[test]
fn reenter_leaves_and_enters_an_active_leaf() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_react("A", |control| control.reenter::<A>());
    assert_eq!(flags(fsm.react(&(), &mut script)), "changed handled");
    assert_eq!(script.calls(), "r:A ?A -A +A");
}

#[test]
fn reenter_restarts_a_region_at_its_initial_state() {
    let (mut fsm, mut script) = start!(Nested, P2);
    fsm.reenter::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P ?P1 -P2 -P +P +P1");
}

#[test]
fn reenter_restarts_the_root() {
    let (mut fsm, mut script) = start!(Nested, P2);
    fsm.reenter::<R>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?R ?A -P2 -P -R +R +A");
}

#[test]
fn reenter_of_an_inactive_state_is_a_plain_move() {
    let (mut fsm, mut script) = start!(Flat);
    fsm.reenter::<B>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?B -A +B");
}

#[test]
fn a_later_request_replaces_an_earlier_one() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_transition("A", |control| {
        control.change_to::<B>();
        control.change_to::<C>();
    });
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:A t:A ?C -A +C");
}

#[test]
fn requests_cannot_overflow() {
    let (mut fsm, mut script) = start!(Flat);
    for _ in 0..100_000 {
        fsm.change_to::<C>();
        fsm.change_to::<B>();
    }
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?B -A +B");
}

#[test]
fn an_outer_switch_supersedes_a_later_inner_one() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("P1", |control| {
        control.change_to::<Q>();
        control.change_to::<P2>();
    });
    fsm.update(&mut script);
    assert_eq!(script.moves(), "-P1 -P +Q +Q1");
}

#[test]
fn an_outer_switch_supersedes_an_earlier_inner_one() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("P1", |control| {
        control.change_to::<P2>();
        control.change_to::<Q>();
    });
    fsm.update(&mut script);
    assert_eq!(script.moves(), "-P1 -P +Q +Q1");
}

#[test]
fn the_owner_can_call_off_a_request() {
    let (mut fsm, mut script) = start!(Nested, P1);
    fsm.change_to::<Q>();
    fsm.change_to::<P1>();
    assert_eq!(flags(fsm.apply(&mut script)), "");
    assert_eq!(script.calls(), "");
}

#[test]
fn the_owners_request_settles_before_any_state_can_override_it() {
    let (mut fsm, mut script) = start!(Flat);
    script.on_transition("A", |control| control.change_to::<C>());
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.update(&mut script)), "changed");
    assert_eq!(script.calls(), "?B -A +B u:B t:B");
}

#[test]
fn a_sub_state_changes_after_the_old_one_left_and_before_the_new_one_enters() {
    let (mut fsm, mut script) = start!(Nested, P1);
    let seen = Rc::new(RefCell::new(Vec::new()));
    let look = |seen: &Rc<RefCell<Vec<_>>>| {
        let seen = seen.clone();
        move |scope: &mut Scope<Nested>| {
            seen.borrow_mut().push((scope.is_active::<P>(), scope.is_active::<Q>()));
        }
    };
    script.on_substitute("Q", |guard| assert!(guard.is_active::<P1>() && !guard.is_active::<Q>()));
    script.on_leave("P1", look(&seen));
    script.on_leave("P", look(&seen));
    script.on_enter("Q", look(&seen));
    script.on_enter("Q1", look(&seen));
    fsm.change_to::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?Q ?Q1 -P1 -P +Q +Q1");
    assert_eq!(*seen.borrow(), [(true, false), (true, false), (false, true), (false, true)]);
}
