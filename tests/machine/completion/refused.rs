//! A success or a failure whose move a guard refuses.

use crate::support::*;

type Join = Mixing<1, MinDuration<u16>>;

#[hfsm::machine(context = Script<Fsm>, completion, queue = 1, new(Join))]
type Fsm = CompositeRoot<Orthogonal<Join, Composite<X, X1, X2>, Y>, A>;

/// Both branches have succeeded at tick 10, and the head's move has to wait for tick 30.
fn joined() -> (Fsm, Script<Fsm>) {
    let (mut fsm, mut script) = entered(Fsm::new(mixing(MinDuration::of(30))));
    fsm.change_to::<X2>();
    script.on_react("X2", |control| control.succeed());
    script.on_react("Y", |control| control.succeed());
    script.on_succeeded("Join", |control| control.change_to::<A>());
    assert!(fsm.react(&(), script.at(10)).cancelled());
    script.reset();
    script.on_succeeded("Join", |control| control.change_to::<A>());
    (fsm, script)
}

#[test]
fn a_join_is_told_again_until_its_move_happens() {
    let (mut fsm, mut script) = joined();
    assert_eq!(flags(fsm.update(script.at(29))), "cancelled");
    assert_eq!(script.calls(), "u:Join t:Join u:X t:X u:X2 t:X2 u:Y t:Y ok:Join");
    assert_eq!(flags(fsm.update(script.at(30))), "changed");
    assert_eq!(active(&fsm), "A");
}

#[test]
fn it_is_next_due_when_the_minimum_duration_ends() {
    let (mut fsm, mut script) = joined();
    assert_eq!(fsm.next_due(&script), Some(20));
    _ = fsm.react(&(), script.at(15));
    assert_eq!(fsm.next_due(&script), Some(15));
    _ = fsm.update(script.at(30));
    assert_eq!(fsm.next_due(&script), None);
}

#[test]
fn an_event_after_that_reaches_the_successor() {
    let (mut fsm, mut script) = joined();
    _ = fsm.react(&(), script.at(500));
    assert_eq!(script.calls(), "ok:Join ?A -X2 -X -Y -Join +A r:A");
}

#[test]
fn it_is_told_once_in_a_call_though_the_head_raises_an_event() {
    let (mut fsm, mut script) = joined();
    script.on_succeeded("Join", |control| control.raise(()));
    assert_eq!(flags(fsm.update(script.at(20))), "cancelled");
    assert_eq!(script.calls().matches("ok:Join").count(), 1);
}

#[test]
fn it_is_forgotten_when_the_machine_is_left() {
    let (mut fsm, mut script) = joined();
    fsm.leave(&mut script);
    fsm.resume::<Join>();
    script.on_react("Y", |control| control.succeed());
    _ = fsm.react(&(), script.at(100));
    assert!(!script.calls().contains("ok:Join"));
}

#[test]
fn a_reset_takes_back_the_success_of_the_branch_that_it_moves() {
    let (mut fsm, mut script) = joined();
    fsm.change_to::<Join>();
    assert!(!fsm.update(script.at(40)).cancelled() && fsm.is_active::<X1>());
    script.on_react("X1", |control| control.succeed());
    _ = fsm.react(&(), &mut script);
    assert_eq!(active(&fsm), "A");
}

#[hfsm::machine(context = Script<Job>, plans(P: 2))]
type Job = CompositeRoot<Composite<P, Composite<D, D1, D2>, P1, P2>, A>;

type Act = fn(&mut Control<Job>);
type Ask = fn(&mut Job);

/// Has `state` report in one event only. Guards refuse what follows, for that once.
fn refused(state: &str, report: Act, plan: Ask) -> (Job, Script<Job>) {
    let (mut fsm, mut script) = start!(Job);
    plan(&mut fsm);
    script.on_react(state, report);
    script.on_succeeded("P", |control| control.change_to::<A>());
    script.on_failed("P", |control| control.change_to::<A>());
    script.on_substitute("A", |guard| guard.cancel());
    script.on_substitute("P1", |guard| guard.cancel());
    assert!(fsm.react(&(), &mut script).cancelled());
    assert_eq!(fsm.next_due(&script), None, "only an event or a move can change the guard's mind");
    script.reset();
    script.on_succeeded("P", |control| control.change_to::<A>());
    script.on_failed("P", |control| control.change_to::<A>());
    (fsm, script)
}

#[test]
fn only_the_head_that_asked_hears_a_success_or_a_failure_again() {
    let reports: [(Act, _); 2] =
        [(|control| control.succeed(), "ok:P"), (|control| control.fail(), "no:P")];
    for (report, told) in reports {
        let (mut fsm, mut script) = refused("D1", report, |_| {});
        fsm.react(&(), &mut script);
        assert_eq!(script.calls(), format!("r:D1 r:D r:P {told} ?A -D1 -D -P +A"));
    }
}

#[test]
fn a_result_outlasts_a_move_in_its_region_but_not_leaving_or_a_reset() {
    let moves: [(&[Ask], _); 3] = [
        (&[Job::change_to::<P2>], "A"),
        (&[Job::change_to::<A>, Job::resume::<P>], "P D D1"),
        (&[Job::change_to::<P2>, Job::change_to::<P>], "P D D1"),
    ];
    for (requests, reached) in moves {
        let (mut fsm, mut script) = refused("D1", |control| control.succeed(), |_| {});
        for request in requests {
            request(&mut fsm);
            fsm.apply(&mut script);
        }
        fsm.update(&mut script);
        assert_eq!(active(&fsm), reached);
    }
}

fn plan_a_step(fsm: &mut Job) {
    fsm.plan::<P>().change_to::<D, P1>().unwrap();
}

#[test]
fn a_refused_step_is_taken_with_no_new_success() {
    let (mut fsm, mut script) = refused("D1", |control| control.succeed(), plan_a_step);
    fsm.update(&mut script);
    fsm.update(&mut script);
    assert_eq!((script.moves(), fsm.plan::<P>().len()), ("-D1 -D +P1".into(), 0));
}

#[test]
fn a_refused_step_does_not_keep_its_origin_from_leaving_another_way() {
    let (mut fsm, mut script) = refused("D1", |control| control.succeed(), plan_a_step);
    script.on_substitute("P1", |guard| guard.cancel());
    script.on_react("D1", |control| control.change_to::<P2>());
    assert_eq!(flags(fsm.react(&(), &mut script)), "changed handled");
    script.reset();
    fsm.change_to::<D>();
    fsm.update(&mut script);
    assert_eq!(active(&fsm), "P D D1", "the success has left with its state");
}

#[test]
fn a_step_that_starts_its_own_region_over_waits_too() {
    let (mut fsm, mut script) = start!(Job, P2);
    fsm.plan::<P>().change_to::<P2, P>().unwrap();
    script.on_react("P2", |control| control.succeed());
    script.on_leave_guard("P2", |guard| guard.cancel());
    fsm.react(&(), &mut script);
    script.reset();
    fsm.update(&mut script);
    assert_eq!((active(&fsm), fsm.plan::<P>().len()), ("P D D1".into(), 0));
}

#[test]
fn a_move_that_is_made_or_changes_nothing_uses_the_result_up() {
    #[hfsm::machine(context = Script<Lanes>, completion)]
    type Lanes = OrthogonalRoot<Composite<X, X1>, Composite<Y, Y1, Y2>, Composite<D, D1, D2>>;

    let requests: [fn(&mut Control<Lanes>); 2] =
        [|control| control.change_to::<Y2>(), |control| control.change_to::<Y1>()];
    for (request, meanwhile_refused) in requests.into_iter().zip([true, false]) {
        let (mut fsm, mut script) = start!(Lanes);
        script.on_react("X1", |control| control.succeed());
        script.on_succeeded("X", request);
        if meanwhile_refused {
            script.on_react("D1", |control| control.change_to::<D2>());
            script.on_substitute("D2", |guard| guard.cancel());
        }
        fsm.react(&(), &mut script);
        fsm.update(&mut script);
        assert_eq!(script.calls().matches("ok:X").count(), 1);
    }
}
