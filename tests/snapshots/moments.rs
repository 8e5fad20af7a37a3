//! A machine can be saved in any passing condition.

use hfsm::prelude::*;
use hfsm::{GoTo, Interval, Raise};
use serde::{Deserialize, Serialize};

use crate::soldier::{Chase, Done, Patrol, Soldier, Wait, Walk};
use crate::support::{A, B, Log, O, Q, X, at, load, save};

fn now(now: f32) -> Log {
    Log { now, ..Log::default() }
}

#[hfsm::machine(context = Log, snapshot, completion)]
#[derive(Clone, Debug, PartialEq)]
type Joining =
    CompositeRoot<Orthogonal<Held<0>, Ready<0>, Ready<1>>, Composite<Held<1>, Ready<2>>, Q>;

/// Asks for `Q` on a success, and refuses that for a second.
#[derive(Clone, Debug, PartialEq, Mixins, Serialize, Deserialize)]
struct Held<const TAG: u8>(#[mixin] MinDuration<f32>);

impl<const TAG: u8> Default for Held<TAG> {
    fn default() -> Self {
        Self(MinDuration::of(1.0))
    }
}

impl<const TAG: u8> State<Joining> for Held<TAG> {
    fn succeeded(&mut self, control: &mut Control<Joining>, _: &mut Log) {
        control.change_to::<Q>();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Ready<const TAG: u8>;

impl<const TAG: u8> State<Joining> for Ready<TAG> {
    fn react(&mut self, (): &(), control: &mut Control<Joining>, _: &mut Log) {
        control.succeed();
    }
}

#[test]
fn a_join_that_waits_for_its_move_goes_on() {
    let mut fsm = Joining::default();
    assert!(fsm.react(&(), &mut now(0.0)).cancelled());
    let mut copy = load::<Joining>(&save(&fsm));
    assert_eq!(copy, fsm);
    assert!(copy.update(&mut now(1.0)).changed() && copy.is_active::<Q>());
}

#[test]
fn so_does_the_result_of_a_composite() {
    let mut fsm = at!(Joining, Held<1>);
    fsm.react(&(), &mut now(0.0));
    let mut copy = load::<Joining>(&save(&fsm));
    assert_eq!(copy, fsm);
    assert!(copy.update(&mut now(1.0)).changed() && copy.is_active::<Q>());
}

#[test]
fn a_pending_reset_is_told_from_a_pending_move_to_the_first_state() {
    let requests: [(fn(&mut Soldier), _); 3] = [
        (Soldier::change_to::<O>, false),
        (Soldier::restart::<X>, false),
        (Soldier::change_to::<A>, true),
    ];
    for (request, joins) in requests {
        let mut fsm = at!(Soldier, Done);
        fsm.react(&(), &mut now(0.0));
        request(&mut fsm);
        let mut copy = load::<Soldier>(&save(&fsm));
        copy.change_to::<crate::soldier::Finished>();
        assert_eq!(copy.update(&mut now(0.0)).succeeded(), joins);
    }
}

#[test]
fn steps_that_a_head_has_left_behind_are_told_from_later_ones() {
    #[hfsm::machine(context = Log, snapshot, plans(X: 2))]
    type Fsm = CompositeRoot<Q, Composite<X, A, B>>;

    let steps_after_entry = |fsm: &Fsm| {
        let mut copy = load::<Fsm>(&save(fsm));
        copy.change_to::<X>();
        copy.apply(&mut now(0.0));
        copy.plan::<X>().len()
    };
    let mut fsm = Fsm::default();
    fsm.plan::<X>().change_to::<A, B>().unwrap();
    assert_eq!(steps_after_entry(&fsm), 1);
    fsm.change_to::<X>();
    fsm.apply(&mut now(0.0));
    fsm.leave(&mut now(0.0));
    assert_eq!(steps_after_entry(&fsm), 0);
    fsm.plan::<X>().change_to::<B, A>().unwrap();
    assert_eq!(steps_after_entry(&fsm), 1);
}

#[test]
fn a_silent_compact_restore_keeps_the_plan_of_a_head_that_it_activates() {
    let mut fsm = at!(Soldier, Walk, Q);
    fsm.restore_compact(&at!(Soldier, Chase).compact_snapshot(), Restore::Silent, &mut now(0.0));
    assert_eq!(load::<Soldier>(&save(&fsm)).plan::<Patrol>().len(), 2);
}

#[test]
fn a_timer_that_is_off_and_a_changed_minimum_stay_so() {
    let changes: [fn(&mut Wait); 2] =
        [|wait| wait.timeout.cancel(), |wait| wait.hold.set_limit(0.5)];
    for change in changes {
        let mut fsm = at!(Soldier, Wait);
        change(fsm.state_mut());
        assert_eq!(load::<Soldier>(&save(&fsm)), fsm);
        // Other formats have no room for that.
        assert!(serde_json::to_string(fsm.state::<Wait>()).is_err());
        fsm.change_to::<Q>();
        fsm.apply(&mut now(1.0));
        assert_eq!(load::<Soldier>(&save(&fsm)), fsm);
    }
}

#[test]
fn a_resume_of_an_active_branch_with_a_payload_is_still_one() {
    #[hfsm::machine(context = Log, snapshot, payloads(X: u8))]
    #[derive(Debug, PartialEq)]
    type Fsm = OrthogonalRoot<X, A>;

    let mut fsm = at!(Fsm, X);
    fsm.resume_with::<X>(1);
    assert_eq!(load::<Fsm>(&save(&fsm)), fsm);
}

#[test]
fn an_interval_keeps_its_beat_on_another_clock() {
    #[hfsm::machine(context = Log, snapshot, queue = 1)]
    type Fsm = CompositeRoot<Beating>;

    #[derive(Mixins, Serialize, Deserialize)]
    struct Beating(#[mixin] Interval<f32, GoTo<Beating>>, #[mixin] Interval<f32, Raise<()>>);

    impl Default for Beating {
        fn default() -> Self {
            Self(Interval::every(1.0), Interval::raising(8.0, ()))
        }
    }

    impl State<Fsm> for Beating {}

    let (mut fsm, mut copy) = (at!(Fsm, Beating), Fsm::default());
    _ = fsm.update(&mut now(3.25));
    copy.restore(&fsm.snapshot(&now(3.5)).unwrap(), Restore::Silent, &mut now(100.0)).unwrap();
    assert_eq!((copy.next_due(&now(100.0)), copy.state::<Beating>().0.missed()), (Some(0.5), 2));
}
