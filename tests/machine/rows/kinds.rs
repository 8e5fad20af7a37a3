//! What a row means where its target is its own state, or above or below that, and the initial action.

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, event = str, transitions {
    P { "self" => P, "down" => D2, "down out" => external D2, "down resume" => resume D }
    D1 | D2 { "up" => P, "up out" => external P }
    D2 { "leaf" => D2 }
})]
type Fsm = CompositeRoot<A, Composite<P, P1, Composite<D, D1, D2>>>;

fn from_d2(event: &str) -> String {
    let (mut fsm, mut script) = start!(Fsm, D2);
    fsm.react(event, &mut script);
    script.moves()
}

#[test]
fn a_row_to_its_own_state_leaves_and_enters() {
    assert_eq!(from_d2("leaf"), "-D2 +D2");
    assert_eq!(from_d2("self"), "-D2 -D -P +P +P1");
}

#[test]
fn in_a_local_move_all_below_the_outer_state_leave() {
    assert_eq!(from_d2("down"), "-D2 -D +D +D2");
    assert_eq!(from_d2("up"), "-D2 -D +P1");
    assert_eq!(from_d2("down resume"), "-D2 -D +D +D2");
}

#[test]
fn in_an_external_move_the_outer_state_leaves_too() {
    assert_eq!(from_d2("down out"), "-D2 -D -P +P +D +D2");
    assert_eq!(from_d2("up out"), "-D2 -D -P +P +P1");
}

#[test]
fn code_and_the_owner_make_the_same_moves() {
    let (mut fsm, mut script) = start!(Fsm, D2);
    fsm.reenter_at::<P, D2>();
    assert_eq!(tick(&mut fsm, &mut script, 0), "-D2 -D -P +P +D +D2");
    script.on_transition("D2", |control| control.change_within::<P, D1>());
    assert_eq!(tick(&mut fsm, &mut script, 0), "-D2 -D +D +D1");
}

#[test]
fn from_outside_a_local_move_is_a_plain_one() {
    let (mut fsm, mut script) = start!(Fsm);
    fsm.change_within::<P, D2>();
    assert_eq!(tick(&mut fsm, &mut script, 0), "-A +P +D +D2");
}

#[test]
fn a_row_into_another_branch_enters_its_target_and_leaves_its_own_state_alone() {
    #[hfsm::machine(context = Script<Fsm>, transitions { X1 { () => Y2 } })]
    type Fsm = OrthogonalRoot<Composite<X, X1, X2>, Composite<Y, Y1, Y2>>;

    let (mut fsm, mut script) = start!(Fsm);
    assert_eq!(send(&mut fsm, &mut script, [(), ()]), "-Y1 +Y2 -Y2 +Y2");
}

#[test]
fn a_head_can_tell_when_nothing_below_it_was_named() {
    #[hfsm::machine(context = Script<Fsm>, event = u8, transitions {
        A { 0 => P, 1 => P1, 2 => P2, 3 => resume P }
        P { _ => A }
    })]
    type Fsm = CompositeRoot<A, Composite<P, P1, P2>>;

    // The first `resume` finds no history.
    for (events, expected) in
        [(&[0][..], true), (&[1], false), (&[2], false), (&[3], true), (&[0, 0, 3], false)]
    {
        let (mut fsm, mut script) = start!(Fsm);
        let (&last, before) = events.split_last().unwrap();
        send(&mut fsm, &mut script, before.iter().copied());
        script.on_enter("P", move |scope| assert_eq!(scope.starts_at_initial(), expected));
        assert!(send(&mut fsm, &mut script, [last]).contains("+P "), "{events:?}");
    }
}

#[test]
fn the_first_entry_and_the_owners_request_start_at_the_initial_state_too() {
    #[hfsm::machine(context = Script<Fsm>)]
    type Fsm = Composite<R, Composite<P, P1, P2>, A>;

    let (mut fsm, mut script) = (Fsm::default(), Script::<Fsm>::new());
    script.on_enter("P", |scope| assert!(scope.starts_at_initial()));
    script.on_enter("P1", |scope| assert!(!scope.starts_at_initial()));
    fsm.enter(&mut script);
    fsm.reenter::<P>();
    assert_eq!(tick(&mut fsm, &mut script, 0), "+R +P +P1 -P1 -P +P +P1");
}
