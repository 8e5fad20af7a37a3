//! What composites remember: `resume`, `resume_shallow` and `schedule`.

use hfsm::StateInfo;

use crate::support::*;

#[test]
fn change_to_ignores_history() {
    let (mut fsm, mut script) = start!(Nested, P2, A);
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +P +P1");
}

#[test]
fn resume_follows_history_all_the_way_down() {
    let (mut fsm, mut script) = start!(Nested, D2, A);
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P ?D ?D2 -A +P +D +D2");
}

#[test]
fn resume_shallow_follows_history_for_one_level() {
    let (mut fsm, mut script) = start!(Nested, D2, A);
    fsm.resume_shallow::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P ?D ?D1 -A +P +D +D1");
}

#[test]
fn resume_with_no_history_takes_the_initial_state() {
    let (mut fsm, mut script) = start!(Nested);
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +P +P1");
}

#[test]
fn resume_of_an_active_region_stays_put() {
    let (mut fsm, mut script) = start!(Nested, P1, P2);
    fsm.resume::<P>();
    assert_eq!(flags(fsm.apply(&mut script)), "");
    assert_eq!(script.calls(), "");
}

#[test]
fn resume_shallow_of_an_active_region_resets_the_level_below() {
    let (mut fsm, mut script) = start!(Nested, D2);
    fsm.resume_shallow::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?D1 -D2 +D1");
}

#[test]
fn schedule_moves_nothing_until_a_resume() {
    let (mut fsm, mut script) = start!(Nested);
    fsm.schedule::<P2>();
    assert_eq!(flags(fsm.apply(&mut script)), "");
    assert_eq!(script.calls(), "");
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +P +P2");
}

#[test]
fn schedule_reaches_only_the_nearest_composite() {
    let (mut fsm, mut script) = start!(Nested);
    fsm.schedule::<D2>();
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +P +P1");
    fsm.resume::<D>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-P1 +D +D2");
}

#[test]
fn resume_of_an_active_region_moves_to_its_scheduled_state() {
    let (mut fsm, mut script) = start!(Nested, P1);
    fsm.schedule::<P2>();
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P2 -P1 +P2");
}

#[test]
fn a_schedule_outlasts_the_leaving_of_its_region() {
    let (mut fsm, mut script) = start!(Nested, P1);
    fsm.schedule::<P2>();
    fsm.change_to::<A>();
    fsm.apply(&mut script);
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-P1 -P +A -A +P +P2");
}

#[test]
fn entering_a_sub_state_forgets_the_schedule() {
    let (mut fsm, mut script) = start!(Nested, P1);
    fsm.schedule::<D>();
    fsm.change_to::<P2>();
    fsm.apply(&mut script);
    assert!(!fsm.is_resumable::<D>());
    fsm.resume::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-P1 +P2");
}

#[test]
fn schedule_looks_through_an_orthogonal_region() {
    let (mut fsm, mut script) = start!(Split);
    fsm.schedule::<X>();
    assert!(fsm.is_resumable::<O>() && fsm.is_resumable::<X>() && fsm.is_resumable::<Y>());
    assert_eq!(flags(fsm.apply(&mut script)), "");
}

#[test]
fn only_inactive_remembered_states_are_resumable() {
    let (mut fsm, mut script) = start!(Nested, D2, Q2);
    let states = Nested::TREE.iter().filter(|state| fsm.is_resumable_id(state.id()));
    assert_eq!(states.map(StateInfo::name).collect::<Vec<_>>(), ["D", "D2"]);
    script.on_update("Q2", |scope| {
        assert!(scope.is_resumable::<D2>() && !scope.is_resumable::<Q2>());
    });
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:R t:R u:Q t:Q u:Q2 t:Q2");
}

#[test]
fn states_can_resume() {
    let (mut fsm, mut script) = start!(Nested, D2, Q2, A);
    script.on_transition("A", |control| control.resume::<Q>());
    script.on_react("Q2", |control| control.resume_shallow::<P>());
    fsm.update(&mut script);
    fsm.react(&(), &mut script);
    assert_eq!(script.moves(), "-A +Q +Q2 -Q2 -Q +P +D +D1");
}

#[test]
fn guards_can_schedule_and_resume() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_substitute("Q", |guard| {
        guard.schedule::<D2>();
        guard.resume::<D>();
    });
    fsm.change_to::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?Q ?P ?D ?D2 -A +P +D +D2");
}

#[test]
fn enter_can_tell_a_resume_from_a_fresh_start() {
    let (mut fsm, mut script) = start!(Nested, D2, A);
    script.on_enter("P", |scope| assert!(scope.is_resume()));
    script.on_enter("D", |scope| assert!(scope.is_resume()));
    script.on_enter("D1", |scope| assert!(!scope.is_resume()));
    fsm.resume_shallow::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +P +D +D1");
}
