//! Steps that a region takes as its sub-states succeed.

use std::rc::Rc;

use crate::support::*;

#[hfsm::machine(context = Script<Fsm>, plans(R: 2, P: 3), payloads(B: Rc<u8>), randomize)]
type Fsm = Composite<R, Composite<P, A, B, C, Composite<D, D1, D2>>, Q>;

/// Gives the moves that follow when `state` succeeds.
fn finish(fsm: &mut Fsm, script: &mut Script<Fsm>, state: &str) -> String {
    let mut once = true;
    script.on_react(state, move |control| {
        if std::mem::take(&mut once) {
            control.succeed();
        }
    });
    fsm.react(&(), script);
    script.calls()
}

#[test]
fn each_step_is_taken_when_its_origin_succeeds_and_then_the_head_is_told() {
    let (mut fsm, mut script) = start!(Fsm);
    fsm.plan::<P>().change_to::<B, C>().unwrap().change_to::<A, B>().unwrap();
    assert_eq!(finish(&mut fsm, &mut script, "A"), "r:A ?B -A +B");
    assert_eq!(finish(&mut fsm, &mut script, "B"), "r:B ?C -B +C");
    assert_eq!(finish(&mut fsm, &mut script, "C"), "r:C ok:P ok:R");
    assert!(fsm.plan::<P>().is_empty());
}

#[test]
fn steps_from_one_origin_are_taken_one_at_a_time() {
    let (mut fsm, mut script) = start!(Fsm);
    fsm.plan::<P>().reenter::<A, A>().unwrap().change_to::<A, Q>().unwrap();
    assert_eq!(finish(&mut fsm, &mut script, "A"), "r:A ?A -A +A");
    assert_eq!(finish(&mut fsm, &mut script, "A"), "r:A ?Q -A -P +Q");
}

#[test]
fn a_step_can_be_any_kind_of_move() {
    type Append = fn(&mut Fsm) -> bool;
    let steps: [(Append, &str); 4] = [
        (|fsm| fsm.plan::<P>().resume::<A, D>().is_ok(), "R P D D2"),
        (|fsm| fsm.plan::<P>().restart::<A, D>().is_ok(), "R P D D1"),
        (|fsm| fsm.plan::<P>().utilize::<A, D>().is_ok(), "R P D D2"),
        (|fsm| fsm.plan::<P>().randomize::<A, D>().is_ok(), "R P D D1"),
    ];
    for (plan, reached) in steps {
        let (mut fsm, mut script) = start!(Fsm, D2, A);
        script.scores.insert("D2", 2.0);
        assert!(plan(&mut fsm));
        finish(&mut fsm, &mut script, "A");
        assert_eq!(active(&fsm), reached);
    }
}

#[test]
fn results_climb_through_nested_plans() {
    let (mut fsm, mut script) = start!(Fsm, D1);
    fsm.plan::<R>().change_to::<P, Q>().unwrap();
    fsm.plan::<P>().change_to::<D, A>().unwrap();
    assert_eq!(finish(&mut fsm, &mut script, "D1"), "r:D1 ok:D ?A -D1 -D +A");
    assert_eq!(finish(&mut fsm, &mut script, "A"), "r:A ok:P ?Q -A -P +Q");
}

#[test]
fn a_plan_survives_failure_leaving_and_resuming() {
    let (mut fsm, mut script) = start!(Fsm);
    fsm.plan::<P>().change_to::<A, B>().unwrap().change_to::<B, C>().unwrap();
    finish(&mut fsm, &mut script, "A");
    script.on_react("B", |control| control.fail());
    script.on_failed("P", |control| control.change_to::<Q>());
    fsm.react(&(), &mut script);
    assert_eq!(script.calls(), "r:B no:P ?Q -B -P +Q");

    script.reset();
    fsm.resume::<P>();
    assert_eq!(finish(&mut fsm, &mut script, "B"), "?P ?B -Q +P +B r:B ?C -B +C");
}

#[test]
fn a_refused_step_waits_with_its_payload() {
    let ((mut fsm, mut script), payload) = (start!(Fsm), Rc::new(7));
    fsm.plan::<P>().change_to_with::<A, B>(payload.clone()).unwrap();
    script.on_substitute("B", |guard| guard.cancel());
    assert_eq!(finish(&mut fsm, &mut script, "A"), "r:A ?B");

    script.reset();
    script.on_enter("B", |scope| note(scope.payload::<B>()));
    assert_eq!(finish(&mut fsm, &mut script, "A"), "r:A ?B -A +B");
    assert_eq!((notes(), Rc::strong_count(&payload)), ("Some(7)".into(), 1));
}

#[test]
fn a_step_that_an_outer_move_supersedes_waits() {
    let ((mut fsm, mut script), payload) = (start!(Fsm), Rc::new(7));
    fsm.plan::<P>().change_to_with::<A, B>(payload.clone()).unwrap();
    script.on_react("A", |control| control.change_to::<Q>());
    assert_eq!(finish(&mut fsm, &mut script, "A"), "r:A ?Q -A -P +Q");
    assert_eq!((fsm.plan::<P>().len(), Rc::strong_count(&payload)), (1, 2));
    fsm.plan::<P>().clear();
    assert_eq!(Rc::strong_count(&payload), 1);
}

#[test]
fn a_full_plan_is_an_error_that_gives_the_payload_back() {
    let mut fsm = Fsm::default();
    let mut plan = fsm.plan::<R>();
    plan.change_to::<P, Q>().unwrap().resume::<Q, P>().unwrap();
    let full = plan.change_to_with::<Q, B>(Rc::new(7)).unwrap_err();
    assert_eq!(full.to_string(), "the plan is full: it holds 2 steps");
    assert_eq!(*full.into_payload(), 7);
    assert_eq!(format!("{plan:?}"), "[(P, ChangeTo, Q), (Q, Resume, P)]");
}

#[test]
fn a_head_that_plans_on_every_entry_reuses_the_slots() {
    let (mut fsm, mut script) = start!(Fsm, Q);
    script.on_enter("P", |scope| {
        let mut plan = scope.plan::<P>();
        plan.clear().change_to::<A, B>().unwrap().change_to::<B, C>().unwrap();
        plan.reenter::<C, P>().unwrap();
    });
    for state in ["A", "B", "C"] {
        script.on_react(state, |control| control.succeed());
    }
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    script.moves();
    for _ in 0..900 {
        fsm.react(&(), &mut script);
    }
    assert_eq!(script.moves(), ["-A +B -B +C -C -P +P +A"; 300].join(" "));
}

#[test]
fn a_plan_shows_its_steps_in_order() {
    let mut fsm = Fsm::default();
    let mut plan = fsm.plan::<R>();
    plan.change_to::<P, Q>().unwrap().resume::<Q, P>().unwrap();
    let (p, q) = (Fsm::id_of::<P>(), Fsm::id_of::<Q>());
    let steps: Vec<_> = plan.steps().map(|step| (step.from, step.kind, step.to)).collect();
    assert_eq!(steps, [(p, Request::ChangeTo, q), (q, Request::Resume, p)]);
}

/// `P` appends a step in each fresh `enter`, and has been left for `Q` with that step untaken.
fn interrupted() -> (Fsm, Script<Fsm>) {
    let (mut fsm, mut script) = start!(Fsm, Q);
    script.on_enter("P", |scope| {
        if !scope.is_resume() {
            scope.plan::<P>().change_to::<A, B>().unwrap();
        }
    });
    for request in [Fsm::change_to::<P>, Fsm::change_to::<Q>] {
        request(&mut fsm);
        fsm.apply(&mut script);
    }
    (fsm, script)
}

fn targets(fsm: &mut Fsm) -> String {
    let names = fsm
        .plan::<P>()
        .steps()
        .map(|step| Fsm::TREE.get(step.to).unwrap().name())
        .collect::<Vec<_>>();
    names.join(" ")
}

#[test]
fn a_fresh_entry_keeps_only_the_steps_added_since_the_head_left_and_a_resume_all() {
    let returns: [(fn(&mut Fsm), _); 2] = [(Fsm::change_to::<P>, "C B"), (Fsm::resume::<P>, "B C")];
    for (come_back, steps) in returns {
        let (mut fsm, mut script) = interrupted();
        fsm.plan::<P>().change_to::<B, C>().unwrap();
        come_back(&mut fsm);
        fsm.apply(&mut script);
        assert_eq!(targets(&mut fsm), steps);
        fsm.reenter::<P>();
        fsm.apply(&mut script);
        assert_eq!(targets(&mut fsm), "B");
    }
}

#[test]
fn a_head_sees_its_steps_in_leave_and_can_plan_there_for_its_next_entry() {
    let (mut fsm, mut script) = interrupted();
    script.on_leave("P", |scope| {
        note(scope.plan::<P>().len());
        scope.plan::<P>().change_to::<B, C>().unwrap();
    });
    fsm.resume::<P>();
    fsm.apply(&mut script);
    fsm.reenter::<P>();
    fsm.apply(&mut script);
    assert_eq!((notes(), targets(&mut fsm)), ("1".into(), "C B".into()));
}

#[test]
fn a_head_that_is_entered_anew_after_a_panic_has_no_old_steps() {
    let (mut fsm, mut script) = interrupted();
    let mut once = true;
    script.on_enter("A", move |_| assert!(!std::mem::take(&mut once)));
    fsm.change_to::<P>();
    let enters = std::panic::AssertUnwindSafe(|| fsm.apply(&mut script));
    assert!(std::panic::catch_unwind(enters).is_err());
    fsm.enter(&mut script);
    assert_eq!(targets(&mut fsm), "B");
}

#[test]
fn a_step_with_a_payload_enters_an_active_target() {
    let (mut fsm, mut script) = start!(Fsm, B);
    fsm.plan::<P>().change_to_with::<B, B>(Rc::new(7)).unwrap();
    script.on_enter("B", |scope| note(scope.payload::<B>()));
    assert_eq!(finish(&mut fsm, &mut script, "B"), "r:B ?B -B +B");
    assert_eq!((notes(), fsm.plan::<P>().len()), ("Some(7)".into(), 0));
}
