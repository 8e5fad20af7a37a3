//! Branches that are active together.

use crate::support::*;

#[test]
fn branches_enter_and_leave_in_declaration_order() {
    let (mut fsm, mut script) = start!(Split);
    fsm.change_to::<O>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?O ?X ?X1 ?Y ?Y1 -A +O +X +X1 +Y +Y1");
    fsm.change_to::<B>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?B -X1 -X -Y1 -Y -O +B");
}

#[test]
fn the_other_branches_of_a_target_start_at_their_initial_states() {
    let (mut fsm, mut script) = start!(Split, Y2, A);
    fsm.change_to::<X2>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +O +X +X2 +Y +Y1");
}

#[test]
fn under_resume_the_other_branches_start_at_their_remembered_states() {
    let (mut fsm, mut script) = start!(Split, Y2, A);
    fsm.resume::<X2>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +O +X +X2 +Y +Y2");
}

#[test]
fn a_move_in_one_branch_leaves_the_other_alone() {
    let (mut fsm, mut script) = start!(Split, Y2);
    fsm.change_to::<X2>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?X2 -X1 +X2");
}

#[test]
fn targeting_the_head_of_a_branch_leaves_the_other_alone() {
    let (mut fsm, mut script) = start!(Split, X2, Y2);
    fsm.change_to::<X>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?X1 -X2 +X1");
}

#[test]
fn reenter_of_a_branch_leaves_the_other_alone() {
    let (mut fsm, mut script) = start!(Split, X2, Y2);
    fsm.reenter::<X>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?X ?X1 -X2 -X +X +X1");
}

#[test]
fn change_to_the_region_resets_every_branch() {
    let (mut fsm, mut script) = start!(Split, X2, Y2);
    fsm.change_to::<O>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?X1 ?Y1 -X2 +X1 -Y2 +Y1");
}

#[test]
fn one_branch_can_move_another() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_transition("X1", |control| control.change_to::<Y2>());
    fsm.update(&mut script);
    assert_eq!(script.moves(), "-Y1 +Y2");
}

#[test]
fn regions_switch_in_declaration_order_whatever_the_order_of_requests() {
    let (mut fsm, mut script) = start!(Split, O);
    fsm.change_to::<Y2>();
    fsm.change_to::<X2>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?X2 ?Y2 -X1 +X2 -Y1 +Y2");
}

#[test]
fn a_move_in_one_branch_never_undoes_the_exit_of_another() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_transition("X1", |control| control.change_to::<B>());
    script.on_transition("Y1", |control| control.change_to::<Y2>());
    fsm.update(&mut script);
    assert_eq!(script.moves(), "-X1 -X -Y1 -Y -O +B");
}

#[test]
fn a_branch_follows_another_within_one_update() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_transition("Y1", |control| {
        if control.is_active::<X2>() {
            control.change_to::<Y2>();
        }
    });
    assert_eq!(flags(fsm.update(&mut script)), "");
    fsm.change_to::<X2>();
    fsm.update(&mut script);
    assert_eq!(script.moves(), "-X1 +X2 -Y1 +Y2");
}

#[test]
fn many_branches_all_take_part() {
    #[hfsm::machine(context = Script<Wide>)]
    type Wide = OrthogonalRoot<Composite<_, X1, X2>, A, B, C, D, O, P, Q, R, Composite<_, Y1, Y2>>;

    let (mut fsm, mut script) = (Wide::default(), Script::new());
    fsm.enter(&mut script);
    assert_eq!(script.moves(), "+X1 +A +B +C +D +O +P +Q +R +Y1");
    script.on_react("X1", |control| control.change_to::<X2>());
    script.on_react("Y1", |control| control.change_to::<Y2>());
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:X1 r:A r:B r:C r:D r:O r:P r:Q r:R r:Y1 ?X2 ?Y2 -X1 +X2 -Y1 +Y2");
    fsm.reenter::<R>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?R -R +R");
    fsm.leave(&mut script);
    assert_eq!(script.calls(), "-X2 -A -B -C -D -O -P -Q -R -Y2");
}

#[test]
fn orthogonal_regions_nest_and_can_be_the_root() {
    #[hfsm::machine(context = Script<Fsm>)]
    type Fsm = Orthogonal<R, Orthogonal<O, A, B>, C>;

    let (mut fsm, mut script) = (Fsm::default(), Script::new());
    script.on_transition("O", |control| control.consume());
    fsm.update(&mut script);
    assert_eq!(script.calls(), "?R ?O ?A ?B ?C +R +O +A +B +C u:R t:R u:O t:O u:A u:B u:C t:C");
}
