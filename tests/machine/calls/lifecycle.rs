//! Entering and leaving the machine as a whole.

use std::cell::Cell;
use std::rc::Rc;

use crate::support::*;

#[test]
fn a_new_machine_has_no_active_state() {
    let fsm = Nested::default();
    assert!(!fsm.is_entered() && !fsm.is_active::<R>() && !fsm.is_active::<A>());
    assert_eq!(active(&fsm), "");
}

#[test]
fn enter_asks_and_enters_the_initial_states_once() {
    let (mut fsm, mut script) = (Nested::default(), Script::new());
    assert_eq!(flags(fsm.enter(&mut script)), "changed");
    assert_eq!(flags(fsm.enter(&mut script)), "");
    assert_eq!(script.calls(), "?R ?A +R +A");
    assert!(fsm.is_entered());
}

#[test]
fn a_machine_is_settled_while_it_is_entered_and_no_request_waits() {
    let (mut fsm, mut script) = (Nested::default(), Script::new());
    assert!(!fsm.is_settled());
    fsm.enter(&mut script);
    assert!(fsm.is_settled());
    fsm.change_to::<P2>();
    assert!(!fsm.is_settled());
    fsm.apply(&mut script);
    assert!(fsm.is_settled());
}

#[test]
fn first_entry_goes_straight_to_the_requested_state() {
    let (mut fsm, mut script) = (Nested::default(), Script::new());
    fsm.change_to::<P2>();
    fsm.enter(&mut script);
    assert_eq!(script.calls(), "?R ?P ?P2 +R +P +P2");
}

#[test]
fn enter_leaves_the_requests_of_an_entered_machine_pending() {
    let (mut fsm, mut script) = start!(Flat);
    fsm.change_to::<B>();
    assert_eq!(flags(fsm.enter(&mut script)), "");
    assert_eq!(script.calls(), "");
    assert_eq!(flags(fsm.apply(&mut script)), "changed");
    assert_eq!(script.calls(), "?B -A +B");
}

#[test]
fn apply_enters_and_then_has_nothing_to_do() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    assert_eq!(flags(fsm.apply(&mut script)), "changed");
    assert_eq!(flags(fsm.apply(&mut script)), "");
    assert_eq!(script.calls(), "?A +A");
}

#[test]
fn update_enters_first() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    assert_eq!(flags(fsm.update(&mut script)), "changed");
    assert_eq!(script.calls(), "?A +A u:A t:A");
}

#[test]
fn react_enters_first() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    assert_eq!(flags(fsm.react(&(), &mut script)), "changed");
    assert_eq!(script.calls(), "?A +A r:A");
}

#[test]
fn leave_asks_nobody_and_goes_innermost_first_and_only_once() {
    let (mut fsm, mut script) = start!(Nested, D2);
    fsm.leave(&mut script);
    fsm.leave(&mut script);
    assert_eq!(script.everything(), "-D2 -D -P -R");
    assert!(!fsm.is_entered());
    assert_eq!(active(&fsm), "");
}

#[test]
fn leave_drops_pending_requests() {
    let (mut fsm, mut script) = start!(Flat);
    fsm.change_to::<B>();
    fsm.leave(&mut script);
    fsm.enter(&mut script);
    assert_eq!(script.calls(), "-A ?A +A");
}

#[test]
fn leave_drops_the_requests_of_a_machine_that_never_entered() {
    let (mut fsm, mut script) = (Flat::default(), Script::new());
    fsm.change_to::<B>();
    fsm.leave(&mut script);
    fsm.enter(&mut script);
    assert_eq!(script.calls(), "?A +A");
}

#[test]
fn history_outlasts_leave() {
    let (mut fsm, mut script) = start!(Nested, D2);
    fsm.leave(&mut script);
    fsm.resume::<R>();
    fsm.enter(&mut script);
    assert_eq!(script.moves(), "-D2 -D -P -R +R +P +D +D2");
}

#[test]
fn dropping_a_machine_calls_nothing() {
    #[hfsm::machine]
    type Fsm = CompositeRoot<Holder>;

    #[derive(Default)]
    struct Holder(Rc<Cell<u32>>);

    impl State<Fsm> for Holder {
        fn leave(&mut self, _: &mut Scope<Fsm>, (): &mut ()) {
            self.0.set(1);
        }
    }

    let mut fsm = Fsm::default();
    fsm.enter(&mut ());
    let leaves = fsm.state::<Holder>().0.clone();
    drop(fsm);
    assert_eq!((leaves.get(), Rc::strong_count(&leaves)), (0, 1));
}

#[test]
fn a_head_with_no_callbacks_still_runs_its_sub_states() {
    #[hfsm::machine(context = Script<Fsm>)]
    type Fsm = CompositeRoot<A, Composite<Silent, P1>>;

    #[derive(Default)]
    struct Silent;

    impl State<Fsm> for Silent {}

    let (mut fsm, mut script) = start!(Fsm);
    fsm.change_to::<Silent>();
    fsm.apply(&mut script);
    fsm.leave(&mut script);
    assert_eq!(script.calls(), "?P1 -A +P1 -P1");
}
