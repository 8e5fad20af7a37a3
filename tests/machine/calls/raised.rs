//! Raised events, and events that reach heads first.

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, event = u8, queue = 2, max_follow_ups = 5)]
type Fsm = Composite<Listener, A, B>;

#[derive(Default)]
struct Listener;

impl State<Fsm> for Listener {
    fn react(&mut self, event: &u8, _: &mut Control<Fsm>, _: &mut Script<Fsm>) {
        note(event);
    }
}

#[test]
fn raised_events_reach_the_new_states_in_order_and_in_the_same_call() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_react("A", |control| {
        control.raise(1);
        control.change_to::<B>();
    });
    script.on_enter("B", |scope| scope.raise(2));
    assert_eq!(flags(fsm.react(&0, &mut script)), "changed handled");
    assert_eq!((script.calls(), notes()), ("r:A ?B -A +B r:B r:B".into(), "1 2".into()));
}

#[test]
fn an_event_raised_on_entry_is_handled_before_the_step() {
    let (mut fsm, mut script) = (Fsm::default(), Script::new());
    script.on_enter("A", |scope| scope.raise(1));
    script.on_react("A", |control| control.change_to::<B>());
    _ = fsm.update(&mut script);
    assert_eq!(script.calls(), "?A +A r:A ?B -A +B u:B t:B");
}

#[test]
fn overflow_drops_the_newest_and_shows_in_that_outcome_only() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_update("A", |scope| (1..=3).for_each(|event| scope.raise(event)));
    assert_eq!(flags(fsm.update(&mut script)), "overflowed");
    assert_eq!(flags(fsm.react(&9, &mut script)), "");
    assert_eq!(notes(), "1 2 9");
}

#[test]
fn an_endless_chain_ends_at_the_bound_and_leaves_nothing_behind() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_react("A", |control| control.raise(1));
    assert_eq!(flags(fsm.react(&0, &mut script)), "looped");
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(notes(), "0 1 1 1 1 1");
}

#[test]
fn a_chain_as_long_as_the_bound_is_no_loop() {
    let ((mut fsm, mut script), mut events) = (start!(Fsm), 1..=5);
    script.on_react("A", move |control| events.next().into_iter().for_each(|e| control.raise(e)));
    assert_eq!(flags(fsm.react(&0, &mut script)), "");
    assert_eq!(notes(), "0 1 2 3 4 5");
}

#[test]
fn events_raised_while_the_machine_leaves_are_dropped() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_leave("A", |scope| scope.raise(1));
    fsm.leave(&mut script);
    _ = fsm.react(&0, &mut script);
    assert_eq!(notes(), "0");
}

#[test]
fn with_parent_first_a_head_keeps_an_event_from_its_own_sub_states_only() {
    #[hfsm::machine(context = Script<Down>, parent_first)]
    type Down = Orthogonal<O, Composite<X, X1>, Composite<Y, Y1>>;

    let (mut fsm, mut script) = start!(Down);
    assert_eq!(flags(fsm.react(&(), &mut script)), "");
    assert_eq!(script.calls(), "r:O r:X r:X1 r:Y r:Y1");
    script.on_react("X", |control| control.consume());
    assert_eq!(flags(fsm.react(&(), &mut script)), "handled");
    assert_eq!(script.calls(), "r:O r:X r:Y r:Y1");
}

#[test]
fn try_raise_hands_back_the_event_that_does_not_fit() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_update("A", |scope| note([1, 2, 3].map(|event| scope.try_raise(event))));
    assert_eq!(flags(fsm.update(&mut script)), "");
    assert_eq!(notes(), "[Ok(()), Ok(()), Err(3)] 1 2");
}
