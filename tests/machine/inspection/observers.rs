//! What an observer is told, and the ring of recent transitions.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hfsm::{Observer, Recent, Record};

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, observer = (Lines, Recent<3>), plans(P: 1), queue = 1)]
type Fsm = CompositeRoot<A, Composite<P, P1, P2>, Utilitarian<Q, Q1, Q2>>;

#[derive(Default)]
struct Lines(Vec<String>);

impl Observer for Lines {
    fn observe(&mut self, record: &Record<'_>) {
        self.0.push(record.to_string());
    }
}

fn lines(fsm: &mut Fsm) -> String {
    std::mem::take(&mut fsm.observer_mut().0.0).join("; ")
}

#[test]
fn the_observer_sees_the_machine_enter_and_leave() {
    let (mut fsm, mut script) = start!(Fsm);
    fsm.leave(&mut script);
    assert_eq!(
        lines(&mut fsm),
        "begin enter; substitute A; switch (outside) -> Fsm; enter A; end: changed; \
         begin leave; switch Fsm -> (outside); leave A; end: nothing"
    );
}

#[test]
fn the_observer_sees_requests_refusals_choices_and_switches() {
    let (mut fsm, mut script) = start!(Fsm);
    lines(&mut fsm);
    script.on_transition("A", |control| control.change_to::<P>());
    script.on_substitute("P", |guard| guard.change_to::<Q>());
    _ = fsm.update(&mut script);
    assert_eq!(
        lines(&mut fsm),
        "begin update; update A; transition A; A requests change_to P; leave_guard A; \
         substitute P; P requests change_to Q; P redirects in substitute; substitute Q; \
         score Q1; score Q2; Q chooses Q1; substitute Q1; switch A -> Q; leave A; enter Q; \
         enter Q1; end: changed"
    );
}

#[test]
fn the_observer_sees_the_owners_requests_and_a_leave_guards_cancel() {
    let (mut fsm, mut script) = start!(Fsm);
    lines(&mut fsm);
    script.on_leave_guard("A", |guard| guard.cancel());
    fsm.schedule::<P2>();
    fsm.resume::<P>();
    _ = fsm.apply(&mut script);
    assert_eq!(
        lines(&mut fsm),
        "the owner requests schedule P2; the owner requests resume P; begin apply; \
         leave_guard A; A cancels in leave_guard; end: cancelled"
    );
}

#[test]
fn the_observer_sees_reports_steps_and_follow_ups_at_any_depth() {
    let (mut fsm, mut script) = start!(Fsm, P1);
    lines(&mut fsm);
    fsm.plan::<P>().change_to::<P1, P2>().unwrap();
    script.on_react("P1", |control| control.succeed());
    script.on_enter("P2", |scope| scope.raise(()));
    script.on_react("P2", |control| control.fail());
    _ = fsm.react(&(), &mut script);
    assert_eq!(
        lines(&mut fsm),
        "begin react; react P1; P1 succeeds; P requests change_to P2; leave_guard P1; \
         substitute P2; switch P1 -> P2; leave P1; enter P2; follow-up event; react P2; \
         P2 fails; failed P; P fails; end: changed, handled, failed"
    );
}

#[test]
fn the_ring_keeps_the_newest_transitions_by_id_and_shows_them_by_name() {
    assert_eq!(Recent::<1>::new().display(Fsm::TREE).to_string(), "");
    let (fsm, _) = start!(Fsm, A, P2, P1, Q2, A);
    let recent = &fsm.observer().1;
    assert_eq!(
        recent.display(Fsm::TREE).to_string(),
        "call 3: P2 -> P1\ncall 4: P -> Q (Q2)\ncall 5: Q -> A"
    );
    let last = recent.switches().next_back().unwrap();
    assert_eq!((last.from, last.to), (Some(Fsm::id_of::<Q>()), Some(Fsm::id_of::<A>())));
}

#[test]
fn the_ring_holds_the_transition_that_panicked() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_enter("P2", |_| panic!("in enter"));
    fsm.change_to::<P2>();
    assert!(catch_unwind(AssertUnwindSafe(|| fsm.apply(&mut script))).is_err());
    let report = fsm.observer().1.display(Fsm::TREE).to_string();
    assert_eq!(report, "call 1: (outside) -> Fsm (A)\ncall 2: A -> P (P2)");
}
