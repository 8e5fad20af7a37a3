//! States that refuse to leave, or pick another way out.

use crate::support::*;

#[test]
fn leave_guards_run_innermost_first_and_before_any_substitute() {
    let (mut fsm, mut script) = start!(Nested, D1);
    fsm.change_to::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "!D1 !D !P ?Q ?Q1 -D1 -D -P +Q +Q1");
}

#[test]
fn a_cancel_keeps_everything_and_the_request_does_not_linger() {
    let (mut fsm, mut script) = start!(Nested, D1);
    script.on_leave_guard("D", |guard| guard.cancel());
    fsm.change_to::<Q>();
    assert_eq!(flags(fsm.apply(&mut script)), "cancelled");
    assert_eq!(script.everything(), "!D1 !D");

    script.reset();
    script.on_transition("R", |control| control.change_to::<A>());
    fsm.update(&mut script);
    assert_eq!(script.moves(), "-D1 -D -P +A");
}

#[test]
fn after_a_redirect_those_newly_due_to_leave_are_asked_once_each() {
    let (mut fsm, mut script) = start!(Nested, D1);
    script.on_leave_guard("D1", |guard| guard.change_to::<A>());
    fsm.change_to::<D2>();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "!D1 !D !P ?A -D1 -D -P +A");
}

#[test]
fn a_redirect_by_substitute_asks_further_leave_guards() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_substitute("P2", |guard| guard.change_to::<A>());
    fsm.change_to::<P2>();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "!P1 ?P2 !P ?A -P1 -P +A");
}

#[test]
fn a_head_can_turn_an_exit_into_a_move_inside() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_leave_guard("P", |guard| guard.change_to::<P2>());
    fsm.change_to::<A>();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "!P1 !P ?P2 -P1 +P2");
}

#[test]
fn a_cancel_stops_a_reentry_of_any_state_above() {
    let (mut fsm, mut script) = start!(Nested, P2);
    script.on_leave_guard("P2", |guard| guard.cancel());
    fsm.reenter::<R>();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "!P2");
}

#[test]
fn a_cancel_spares_other_branches() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_leave_guard("X1", |guard| guard.cancel());
    fsm.change_to::<X2>();
    fsm.change_to::<Y2>();
    assert_eq!(flags(fsm.apply(&mut script)), "changed cancelled");
    assert_eq!(script.everything(), "!X1 !Y1 ?Y2 -Y1 +Y2");
}

#[test]
fn one_branch_holds_its_whole_region() {
    let (mut fsm, mut script) = start!(Split, O);
    script.on_leave_guard("Y1", |guard| guard.cancel());
    fsm.change_to::<A>();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "!X1 !X !Y1");
}

#[test]
fn a_head_that_is_held_back_does_not_starve_its_sub_states() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_transition("R", |control| control.change_to::<A>());
    script.on_leave_guard("P", |guard| guard.cancel());
    script.on_transition("P1", |control| control.change_to::<P2>());
    fsm.update(&mut script);
    assert_eq!(script.moves(), "-P1 +P2");
}

#[test]
fn a_loop_between_the_two_kinds_of_guard_moves_nothing() {
    let (mut fsm, mut script) = start!(Nested, P1);
    script.on_leave_guard("P", |guard| guard.change_to::<P2>());
    script.on_substitute("P2", |guard| guard.change_to::<A>());
    fsm.change_to::<A>();
    assert_eq!(flags(fsm.apply(&mut script)), "looped");
    assert_eq!(script.moves(), "");
}

#[test]
fn a_minimum_duration_holds_a_state_after_each_entry() {
    #[hfsm::machine(context = Now, new(Attack))]
    type Fsm = CompositeRoot<Attack, Plain<0>>;

    struct Now(u32);
    impl Clock for Now {
        type Instant = u32;
        fn now(&self) -> u32 {
            self.0
        }
    }

    #[derive(Mixins)]
    struct Attack(#[mixin] MinDuration<u32>);
    impl State<Fsm> for Attack {}

    let mut fsm = Fsm::new(Attack(MinDuration::of(10)));
    for start in [5, 100] {
        fsm.change_to::<Attack>();
        fsm.apply(&mut Now(start));
        for (wait, outcome) in [(9, "cancelled"), (10, "changed")] {
            fsm.change_to::<Plain<0>>();
            assert_eq!(flags(fsm.apply(&mut Now(start + wait))), outcome);
        }
    }
}
