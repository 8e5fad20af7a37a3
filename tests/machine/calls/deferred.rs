//! Events that are put aside, and offered again after each change of state.

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ev {
    Job(u8),
    Mail(u8),
    Next,
}
use Ev::{Job, Mail, Next};

#[hfsm::machine(context = Script<Fsm>, event = Ev, defer = 3, queue = 1, transitions {
    A { Job(_) | Mail(_) => defer, Next => B }
    B { Job(_) => defer, Mail(n) then cx.say(format!("mail{n}")), Next => C }
    C { Job(0) => A, Job(n) | Mail(n) then cx.say(n) }
})]
#[derive(Clone, Debug, PartialEq)]
type Fsm = CompositeRoot<A, B, C, D>;

#[test]
fn they_come_again_oldest_first_and_keep_their_places() {
    let (mut fsm, mut script) = start!(Fsm);
    assert_eq!(send(&mut fsm, &mut script, [Job(1), Mail(2), Job(3), Next]), "-A +B /mail2");
    assert_eq!(send(&mut fsm, &mut script, [Job(4), Next]), "-B +C /1 /3 /4");
    assert_eq!(fsm.deferred_events(), 0);
}

#[test]
fn the_outcome_tells_that_an_event_waits() {
    let (mut fsm, mut script) = start!(Fsm);
    assert_eq!(fsm.react(&Job(1), &mut script), Outcome::DEFERRED);
    assert_eq!(fsm.react(&Next, &mut script), Outcome::HANDLED | Outcome::CHANGED);
    assert_eq!(fsm.deferred_events(), 1);
}

#[test]
fn a_move_that_one_makes_offers_the_rest_to_the_new_state() {
    let (mut fsm, mut script) = start!(Fsm, B);
    assert_eq!(send(&mut fsm, &mut script, [Job(1), Job(0), Job(2), Next]), "-B +C /1 -C +A");
    assert_eq!(fsm.deferred_events(), 1);
}

#[test]
fn they_come_before_a_raised_event_and_before_the_owners_next() {
    let (mut fsm, mut script) = start!(Fsm, B);
    script.on_enter("C", |scope| scope.raise(Mail(2)));
    send(&mut fsm, &mut script, [Job(1)]);
    fsm.change_to::<C>();
    assert_eq!(send(&mut fsm, &mut script, [Mail(3)]), "-B +C /1 /2 /3");
}

#[test]
fn a_full_store_is_told() {
    let (mut fsm, mut script) = start!(Fsm, B);
    let outcomes = [1, 2, 3, 4].map(|n| fsm.react(&Job(n), &mut script));
    assert_eq!(outcomes[2..], [Outcome::DEFERRED, Outcome::OVERFLOWED]);
    assert_eq!(send(&mut fsm, &mut script, [Next]), "-B +C /1 /2 /3");
}

#[test]
fn one_that_finds_no_taker_is_told() {
    let (mut fsm, mut script) = start!(Fsm);
    send(&mut fsm, &mut script, [Job(1)]);
    fsm.change_to::<D>();
    assert_eq!(fsm.apply(&mut script), Outcome::CHANGED | Outcome::UNHEARD);
}

#[test]
fn code_can_defer() {
    let (mut fsm, mut script) = start!(Fsm, D);
    script.on_react("D", |control| control.defer());
    send(&mut fsm, &mut script, [Job(1)]);
    fsm.change_to::<C>();
    assert_eq!(tick(&mut fsm, &mut script, 0), "-D +C /1");
}

#[test]
fn a_state_that_defers_and_moves_hands_the_event_to_its_successor() {
    let (mut fsm, mut script) = start!(Fsm, D);
    script.on_react("D", |control| {
        control.defer();
        control.change_to::<C>();
    });
    assert_eq!(send(&mut fsm, &mut script, [Job(1)]), "-D +C /1");
}

#[test]
fn they_outlast_a_leave_until_they_are_dropped() {
    let (mut fsm, mut script) = start!(Fsm);
    send(&mut fsm, &mut script, [Job(1), Job(2)]);
    fsm.leave(&mut script);
    let mut emptied = fsm.clone();
    emptied.drop_deferred_events();
    assert_eq!(emptied.deferred_events(), 0);
    fsm.change_to::<C>();
    assert_eq!(tick(&mut fsm, &mut script, 0), "-A +C /1 /2");
}

#[test]
fn waiting_events_do_not_keep_the_owner_awake() {
    let (mut fsm, mut script) = start!(Fsm);
    send(&mut fsm, &mut script, [Job(1), Next]);
    assert_eq!(fsm.next_due(&script), None);
}

#[hfsm::machine(context = Script<Lanes>, event = Ev, defer = 2, transitions {
    X1 { Job(_) | Mail(_) => defer, Next => X2 }
    X2 { Job(n) | Mail(n) then cx.say(n) }
    Y1 { Mail(_) }
})]
type Lanes = OrthogonalRoot<Composite<X, X1, X2>, Composite<Y, Y1, Y2>>;

#[test]
fn an_event_that_some_lane_handles_is_not_deferred() {
    let (mut fsm, mut script) = start!(Lanes);
    assert_eq!(fsm.react(&Mail(1), &mut script), Outcome::HANDLED);
    assert_eq!(fsm.deferred_events(), 0);
}

#[test]
fn a_lane_that_has_had_an_event_does_not_get_it_twice() {
    let (mut fsm, mut script) = start!(Lanes);
    _ = fsm.react(&Job(1), &mut script);
    assert_eq!(script.calls(), "r:Y1 r:Y");
    _ = fsm.react(&Next, &mut script);
    assert_eq!(script.calls(), "r:Y1 r:Y ?X2 -X1 +X2 /1");
}
