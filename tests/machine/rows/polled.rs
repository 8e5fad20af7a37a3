//! Rows with no event, which `update` tries.

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, transitions {
    A { => P }
    P { if cx.level == 1 => D, if cx.level == 2 => A, if cx.level == 3 then cx.say("three") }
    D1 { if cx.level > 0 => D2 }
})]
type Fsm = CompositeRoot<A, Composite<P, P1, Composite<D, D1, D2>>>;

#[test]
fn a_row_comes_after_update_and_instead_of_transition() {
    let (mut fsm, mut script) = start!(Fsm);
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:A ?P ?P1 -A +P +P1");
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:P t:P u:P1 t:P1");
}

#[test]
fn a_heads_row_does_not_freeze_the_states_below_its_target() {
    let (mut fsm, mut script) = start!(Fsm, P1);
    script.level = 1;
    assert_eq!([0; 3].map(|now| tick(&mut fsm, &mut script, now)), ["-P1 +D +D1", "-D1 +D2", ""]);
}

#[test]
fn a_heads_move_comes_first() {
    let (mut fsm, mut script) = start!(Fsm, D1);
    script.level = 2;
    assert_eq!(tick(&mut fsm, &mut script, 0), "-D1 -D -P +A");
}

#[test]
fn a_row_that_only_acts_silences_nothing() {
    let (mut fsm, mut script) = start!(Fsm, D1);
    script.level = 3;
    assert_eq!(tick(&mut fsm, &mut script, 0), "/three -D1 +D2");
}

#[test]
fn an_event_does_not_try_them() {
    let (mut fsm, mut script) = start!(Fsm);
    assert_eq!(send(&mut fsm, &mut script, [()]), "");
}
