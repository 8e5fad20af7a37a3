//! How long the owner may sleep.

use std::cell::Cell;
use std::rc::Rc;

use hfsm::{Deadlines, Instant, Span};

use crate::support::*;

type Head = Mixing<1, Timeout<u16, A>>;
type Held = Mixing<2, Timeout<u16, P2>, MinDuration<u16>>;

#[hfsm::machine(context = Script<Fsm>, new(Head, Held))]
type Fsm = CompositeRoot<Composite<Head, Held, P2>, A>;

fn fsm([head, child, hold]: [u16; 3]) -> (Fsm, Script<Fsm>) {
    entered(Fsm::new(
        mixing(Timeout::after(head)),
        Mixing(Timeout::after(child), MinDuration::of(hold)),
    ))
}

/// Sleeps and updates for as long as anything is due, and gives the lengths of the sleeps.
fn sleeps<M: Runs<Script<M>>>(fsm: &mut M, script: &mut Script<M>) -> Vec<u16> {
    let sleep = || {
        let span = due(fsm, script)?;
        script.now += span;
        fsm.update(script);
        Some(span)
    };
    std::iter::from_fn(sleep).take(10).collect()
}

fn due<M: Runs<C>, C: Clock<Instant: Instant>>(fsm: &M, context: &C) -> Option<Span<C>> {
    fsm.next_due(context)
}

#[test]
fn it_is_the_earliest_of_the_active_timers() {
    let (mut fsm, mut script) = fsm([100, 30, 0]);
    fsm.update(&mut script);
    assert_eq!([10, 30, 45].map(|now| fsm.next_due(script.at(now))), [20, 0, 0].map(Some));
    assert_eq!(sleeps(&mut fsm, script.at(0)), [30, 70]);
    assert_eq!(active(&fsm), "A");
}

#[test]
fn a_request_of_the_owner_is_due_at_once_and_a_machine_that_is_left_never() {
    let (mut fsm, mut script) = fsm([100, 30, 20]);
    fsm.change_to::<P2>();
    assert_eq!(fsm.next_due(&script), Some(0));
    fsm.leave(&mut script);
    assert_eq!(fsm.next_due(&script), None);
}

#[test]
fn a_refused_timeout_is_next_due_when_the_minimum_duration_ends() {
    let (mut fsm, mut script) = fsm([100, 10, 30]);
    assert_eq!(sleeps(&mut fsm, &mut script), [10, 20, 70]);
}

#[test]
fn so_it_is_after_an_event_and_for_an_owner_who_asks_late() {
    let (mut fsm, mut script) = fsm([100, 10, 30]);
    assert_eq!(flags(fsm.react(&(), script.at(15))), "cancelled");
    assert_eq!([15, 35].map(|now| fsm.next_due(script.at(now))), [Some(15), Some(0)]);
}

#[test]
fn cancelling_a_minimum_duration_lets_the_timeout_through() {
    let (mut fsm, mut script) = fsm([100, 10, 30]);
    fsm.update(script.at(10));
    fsm.state_mut::<Held>().1.cancel();
    assert_eq!(sleeps(&mut fsm, &mut script), [0, 90]);
    fsm.change_to::<Held>();
    fsm.apply(&mut script);
    assert_eq!(fsm.state::<Held>().1.remaining(&script), Some(30));
}

#[test]
fn a_timeout_that_another_guard_refuses_waits_for_an_event() {
    let ((mut fsm, mut script), is_locked) = (fsm([1000, 10, 0]), Rc::new(Cell::new(true)));
    let lock = is_locked.clone();
    script.on_substitute("P2", move |guard| {
        if lock.get() {
            guard.cancel();
        }
    });
    script.on_react("Held", move |_| is_locked.set(false));
    fsm.update(script.at(10));
    assert_eq!(fsm.next_due(&script), Some(990));
    assert!(!fsm.react(&(), &mut script).changed());
    assert_eq!(sleeps(&mut fsm, &mut script), [0, 990]);
}

#[test]
fn or_for_a_move_in_another_branch() {
    type Waiting = Mixing<1, Timeout<u16, X2>>;

    #[hfsm::machine(context = Script<Fsm>, new(Waiting))]
    type Fsm = OrthogonalRoot<Composite<_, Waiting, X2>, Composite<_, Y1, Y2>>;

    let (mut fsm, mut script) = entered(Fsm::new(mixing(Timeout::after(10))));
    script.on_substitute("X2", |guard| {
        if guard.is_active::<Y1>() {
            guard.cancel();
        }
    });
    assert_eq!(sleeps(&mut fsm, &mut script), [10]);
    fsm.change_to::<Y2>();
    fsm.apply(&mut script);
    assert_eq!((sleeps(&mut fsm, &mut script), active(&fsm)), (vec![0], "X2 Y2".into()));
}

#[test]
fn states_and_mixins_tell_the_deadlines_that_they_keep_in_code() {
    #[hfsm::machine(context = Script<Fsm>, new(Polling))]
    type Fsm = CompositeRoot<Polling, A>;

    struct Alarm(u16);

    impl Mixin<Fsm> for Alarm {
        fn pre_deadlines(&self, deadlines: &mut Deadlines<Script<Fsm>>, script: &Script<Fsm>) {
            deadlines.after(self.0 - script.now);
        }
    }

    #[derive(Mixins)]
    struct Polling(#[mixin] Alarm);

    impl State<Fsm> for Polling {
        fn deadlines(&self, deadlines: &mut Deadlines<Script<Fsm>>, _: &Script<Fsm>) {
            deadlines.after(25);
        }
    }

    let (mut fsm, mut script) = entered(Fsm::new(Polling(Alarm(100))));
    assert_eq!([0, 90].map(|now| fsm.next_due(script.at(now))), [Some(25), Some(10)]);
    fsm.change_to::<A>();
    fsm.apply(&mut script);
    assert_eq!(fsm.next_due(&script), None);
}
