//! Where a move comes from and goes to.

use crate::support::*;

#[test]
fn enter_tells_which_state_it_came_from() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_enter("Q1", |scope| {
        note((scope.source(), scope.comes_from::<A>(), scope.comes_from::<D1>()));
    });
    let requests: [fn(&mut Nested); 3] =
        [Nested::change_to::<Q>, Nested::change_to::<D1>, Nested::change_to::<Q>];
    for request in requests {
        request(&mut fsm);
        fsm.apply(&mut script);
    }
    assert_eq!(notes(), "(Some(A), true, false) (Some(P), false, true)");
}

#[test]
fn leave_tells_where_the_move_goes_at_any_depth() {
    let (mut fsm, mut script) = start!(Nested, Q2, A);
    script.on_leave("A", |scope| {
        note((
            scope.destination(),
            scope.goes_to::<Q1>(),
            scope.goes_to::<Q2>(),
            scope.goes_to::<R>(),
        ));
    });
    fsm.resume::<Q>();
    fsm.apply(&mut script);
    assert_eq!(notes(), "(Some(Q), false, true, false)");
}

#[test]
fn entering_and_leaving_the_machine_have_one_end_and_other_callbacks_none() {
    let (mut fsm, mut script) = (Nested::default(), Script::new());
    let ends = |scope: &mut Scope<Nested>| note((scope.source(), scope.destination()));
    script.on_enter("A", ends);
    script.on_update("A", ends);
    script.on_leave("A", ends);
    fsm.update(&mut script);
    fsm.leave(&mut script);
    assert_eq!(notes(), "(None, Some(R)) (None, None) (Some(R), None)");
}

#[test]
fn a_reentry_comes_from_and_goes_to_the_same_state() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_enter("A", |scope| note((scope.comes_from::<A>(), scope.goes_to::<A>())));
    fsm.reenter::<A>();
    fsm.apply(&mut script);
    assert_eq!(notes(), "(true, true)");
}

#[test]
fn each_branch_sees_its_own_switch() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_enter("Y2", |scope| {
        note((scope.source(), scope.comes_from::<X1>(), scope.goes_to::<X2>()));
    });
    fsm.change_to::<X2>();
    fsm.change_to::<Y2>();
    fsm.apply(&mut script);
    assert_eq!(notes(), "(Some(Y1), false, false)");
}

#[test]
fn guards_see_the_move_that_they_are_asked_about() {
    let (mut fsm, mut script) = start!(Nested, P2);
    let look = |guard: &mut Guard<Nested>| {
        note([guard.comes_from::<P2>(), guard.comes_from::<R>(), guard.goes_to::<Q1>()]);
    };
    script.on_leave_guard("P2", look);
    script.on_substitute("Q", look);
    fsm.change_to::<Q>();
    fsm.apply(&mut script);
    assert_eq!(notes(), "[true, false, true] [true, false, true]");
}
