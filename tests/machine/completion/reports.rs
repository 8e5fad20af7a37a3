//! Success and failure, without plans.

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, completion)]
type Fsm = Composite<R, Composite<P, Composite<_, P1>>, A>;

#[hfsm::machine(context = Script<Split>, completion)]
type Split = CompositeRoot<Orthogonal<O, Composite<X, X1, X2>, Composite<Y, Y1, Y2>>, A>;

/// Has `state` succeed in one `react`, and gives what its heads are told.
fn finish<M>(fsm: &mut M, state: &str) -> String
where
    M: for<'e> Runs<Script<M>, Event<'e> = ()> + hfsm::CanComplete + 'static,
{
    let mut script = Script::<M>::new();
    script.on_react(state, |control| control.succeed());
    fsm.react(&(), &mut script);
    script.calls().split(' ').filter(|call| call.starts_with("ok:")).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_report_climbs_through_each_head_and_shows_in_the_outcome() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_react("P1", |control| control.succeed());
    script.on_transition("P1", |control| control.fail());
    assert_eq!(flags(fsm.react(&(), &mut script)), "handled succeeded");
    assert_eq!(script.calls(), "r:P1 ok:P ok:R");
    assert_eq!(flags(fsm.update(&mut script)), "failed");
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:P1 t:P1 no:P no:R");
}

#[test]
fn a_head_that_answers_ends_the_climb_and_moves_in_the_same_call() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_react("P1", |control| control.succeed());
    script.on_succeeded("P", |control| control.change_to::<A>());
    assert_eq!(flags(fsm.react(&(), &mut script)), "changed handled");
    assert_eq!(script.calls(), "r:P1 ok:P ?A -P1 -P +A");
}

#[test]
fn a_head_can_turn_failure_into_success() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_react("P1", |control| control.fail());
    script.on_failed("P", |control| control.succeed());
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:P1 no:P ok:R");
}

#[test]
fn a_head_that_reports_silences_its_sub_states_and_its_last_report_counts() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_transition("P", |control| {
        control.fail();
        control.succeed();
    });
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:R t:R u:P t:P u:P1 ok:R");
}

#[test]
fn an_orthogonal_region_ends_once_after_all_its_branches() {
    let (mut fsm, mut script) = start!(Split);
    assert_eq!([finish(&mut fsm, "X1"), finish(&mut fsm, "X1")], ["ok:X", "ok:X"]);
    script.on_react("Y1", |control| control.succeed());
    script.on_succeeded("O", |control| control.change_to::<A>());
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:X1 r:X r:Y1 ok:Y ok:O ?A -X1 -X -Y1 -Y -O +A");
}

#[test]
fn a_join_uses_up_the_successes() {
    let (mut fsm, _) = start!(Split);
    let told = ["X1", "Y1", "Y1", "X1"].map(|state| finish(&mut fsm, state));
    assert_eq!(told, ["ok:X", "ok:Y ok:O", "ok:Y", "ok:X ok:O"]);
}

#[test]
fn one_failure_fails_an_orthogonal_region_and_outweighs_a_success() {
    let (mut fsm, mut script) = start!(Split);
    script.on_react("X1", |control| control.fail());
    script.on_react("Y1", |control| control.succeed());
    assert_eq!(flags(fsm.react(&(), &mut script)), "handled failed");
    assert_eq!(script.calls(), "r:X1 r:Y1 no:X ok:Y no:O");
    assert_eq!(finish(&mut fsm, "X1"), "ok:X ok:O");
}

#[test]
fn a_success_outlasts_a_resume_but_not_a_fresh_start() {
    let returns: [(fn(&mut Split), _); 3] = [
        (Split::resume::<O>, "ok:Y ok:O"),
        (Split::change_to::<O>, "ok:Y"),
        (Split::resume_shallow::<O>, "ok:Y ok:O"),
    ];
    for (come_back, told) in returns {
        let (mut fsm, mut script) = start!(Split);
        finish(&mut fsm, "X1");
        fsm.change_to::<A>();
        fsm.apply(&mut script);
        come_back(&mut fsm);
        assert_eq!(finish(&mut fsm, "Y1"), told);
    }
}

#[test]
fn a_branch_that_starts_over_below_a_resumed_region_has_not_succeeded() {
    #[hfsm::machine(context = Script<Kept>, completion)]
    type Kept = CompositeRoot<Resumable<P, Orthogonal<O, Composite<X, X1, X2>, Y>>, A>;

    let (mut fsm, mut script) = start!(Kept, X2);
    finish(&mut fsm, "X2");
    fsm.change_to::<A>();
    fsm.apply(&mut script);
    fsm.change_to::<P>();
    assert_eq!(finish(&mut fsm, "Y"), "");
    assert_eq!(finish(&mut fsm, "X1"), "ok:X ok:O ok:P");
}

#[test]
fn a_branch_that_is_reset_no_longer_counts() {
    let resets: [fn(&mut Split); 4] =
        [Split::change_to::<O>, Split::change_to::<X>, Split::restart::<O>, |fsm| {
            fsm.request(Request::ChangeTo, hfsm::StateId::ROOT).unwrap();
        }];
    for reset in resets {
        let (mut fsm, _) = start!(Split, X2);
        finish(&mut fsm, "X2");
        reset(&mut fsm);
        assert_eq!([finish(&mut fsm, "Y1"), finish(&mut fsm, "X1")], ["ok:Y", "ok:X ok:O"]);
    }
}

#[test]
fn nor_does_one_that_succeeds_as_another_resets_it() {
    let (mut fsm, mut script) = start!(Split, X2);
    script.on_react("X2", |control| control.succeed());
    script.on_react("Y1", |control| control.change_to::<O>());
    fsm.react(&(), &mut script);
    assert_eq!(finish(&mut fsm, "Y1"), "ok:Y");
}

#[test]
fn a_success_outlasts_a_move_in_its_branch_and_a_reset_that_does_not_happen() {
    let others: [fn(&mut Split, &mut Script<Split>); 4] = [
        |fsm, _| fsm.change_to::<X1>(),
        |fsm, _| fsm.change_to::<Y>(),
        |fsm, _| {
            fsm.change_to::<O>();
            fsm.resume::<O>();
        },
        |fsm, script| {
            fsm.change_to::<O>();
            script.on_leave_guard("X2", |guard| guard.cancel());
        },
    ];
    for other in others {
        let (mut fsm, mut script) = start!(Split, X2);
        finish(&mut fsm, "X2");
        other(&mut fsm, &mut script);
        fsm.apply(&mut script);
        assert_eq!(finish(&mut fsm, "Y1"), "ok:Y ok:O");
    }
}
