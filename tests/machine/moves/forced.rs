//! A move that no leave guard stops.

use crate::support::*;

type Swing = Mixing<0, MinDuration<u16>>;

#[hfsm::machine(context = Script<Fsm>, event = u8, new(Swing), transitions {
    P { 0 => A, 1 => force A, 2 => force resume Q }
})]
type Fsm = CompositeRoot<Composite<P, Swing>, A, B, Composite<Q, Q1, Q2>>;

fn swinging() -> (Fsm, Script<Fsm>) {
    entered(Fsm::new(mixing(MinDuration::of(30))))
}

#[test]
fn a_row_interrupts_a_min_duration() {
    let (mut fsm, mut script) = swinging();
    assert_eq!(send(&mut fsm, &mut script, [0]), "");
    fsm.react(&1, &mut script);
    assert_eq!(script.everything(), "r:Swing ?A -Swing -P +A");
}

#[test]
fn the_owner_and_code_can_force() {
    let (mut fsm, mut script) = swinging();
    fsm.force::<B>();
    assert_eq!(tick(&mut fsm, &mut script, 0), "-Swing -P +B");

    let (mut fsm, mut script) = swinging();
    script.on_transition("Swing", |control| control.force::<A>());
    assert_eq!(tick(&mut fsm, &mut script, 0), "-Swing -P +A");
}

#[test]
fn a_forced_request_keeps_its_kind() {
    let (mut fsm, mut script) = swinging();
    fsm.schedule::<Q2>();
    assert_eq!(send(&mut fsm, &mut script, [2]), "-Swing -P +Q +Q2");
}

#[test]
fn the_target_can_still_refuse_or_redirect() {
    let (mut fsm, mut script) = swinging();
    script.on_substitute("A", |guard| guard.cancel());
    assert_eq!(send(&mut fsm, &mut script, [1]), "");
    script.reset();
    assert_eq!(send(&mut fsm, &mut script, [0]), "");
    script.on_substitute("A", |guard| guard.change_to::<B>());
    assert_eq!(send(&mut fsm, &mut script, [1]), "-Swing -P +B");
}

#[test]
fn a_request_that_replaces_it_is_not_forced() {
    let (mut fsm, mut script) = swinging();
    fsm.force::<B>();
    fsm.change_to::<A>();
    assert!(fsm.apply(&mut script).cancelled());
}

#[test]
fn another_branch_keeps_its_guards() {
    #[hfsm::machine(context = Script<Fsm>, transitions { X1 { () => force X2 } Y1 { () => Y2 } })]
    type Fsm = OrthogonalRoot<Composite<X, X1, X2>, Composite<Y, Y1, Y2>>;

    let (mut fsm, mut script) = start!(Fsm);
    script.on_leave_guard("X1", |guard| guard.cancel());
    script.on_leave_guard("Y1", |guard| guard.cancel());
    assert_eq!(send(&mut fsm, &mut script, [()]), "-X1 +X2");
}
