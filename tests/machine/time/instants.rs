//! `Timed` and `Timeout`, with every kind of instant.

use std::fmt::Debug;
use std::ops::Range;
use std::time::Duration;

use hfsm::prelude::*;
use hfsm::{Instant, OnResume, Restarting};
use shared_states::Done;

use crate::support::active;

struct Now<I>(I);

impl<I: Copy> Clock for Now<I> {
    type Instant = I;

    fn now(&self) -> I {
        self.0
    }
}

/// A state that is nothing but its mixin.
#[derive(Default, Mixins)]
struct With<X>(#[mixin] X);

impl<M: Machine, C, X> State<M, C> for With<X> {}

#[hfsm::machine(context = Now<I>, new(With<Timeout<I, Done>>))]
type Watch<I: Instant> = CompositeRoot<
    Orthogonal<With<Timeout<I, Done>>, With<Timed<I>>, With<Timed<I, Continuing>>>,
    Done,
>;

/// `at(n)` is the instant `n` units after the start, and `span(n)` is `n` units long.
fn check_timers<I: Instant<Duration: Debug>>(
    at: impl Fn(u8) -> I,
    span: impl Fn(u8) -> I::Duration,
) {
    let elapsed = |fsm: &Watch<I>, time| {
        let clock = Now(at(time));
        let (restarting, continuing) =
            (fsm.state::<With<Timed<I>>>(), fsm.state::<With<Timed<I, Continuing>>>());
        [restarting.0.elapsed(&clock), continuing.0.elapsed(&clock)]
    };
    let mut fsm = Watch::<I>::new(With(Timeout::after(span(8))));
    assert_eq!(elapsed(&fsm, 1), [span(0); 2], "before entry");
    fsm.enter(&mut Now(at(1)));
    assert!(!fsm.update(&mut Now(at(8))).changed());
    assert_eq!(elapsed(&fsm, 8), [span(7); 2], "running");
    fsm.update(&mut Now(at(9)));
    assert_eq!(active(&fsm), "Done");
    assert_eq!(elapsed(&fsm, 20), [span(8); 2], "stopped");
    fsm.resume::<With<Timeout<I, Done>>>();
    fsm.apply(&mut Now(at(20)));
    assert_eq!(elapsed(&fsm, 22), [span(2), span(10)], "resumed");
    fsm.reenter::<With<Timeout<I, Done>>>();
    fsm.apply(&mut Now(at(30)));
    assert_eq!(elapsed(&fsm, 33), [span(3); 2], "entered afresh");
}

#[test]
fn timers_work_with_floats() {
    check_timers(f32::from, f32::from);
    check_timers(f64::from, f64::from);
}

#[test]
fn timers_work_with_integers_and_survive_their_wrap() {
    macro_rules! check {
        ($($ticks:ident)*) => {$(
            check_timers(|time| ($ticks::MAX - 4).wrapping_add(time.into()), $ticks::from);
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize);
}

fn seconds(count: u8) -> Duration {
    Duration::from_secs(count.into())
}

#[test]
fn timers_work_with_durations() {
    check_timers(seconds, seconds);
}

#[test]
fn timers_work_with_std_instants() {
    let start = std::time::Instant::now();
    check_timers(|time| start + seconds(time), seconds);
}

type Limit<R = Restarting> = With<Timeout<u32, Done, R>>;

#[hfsm::machine(context = Now<u32>, new(Limit<R>))]
type Limited<R: OnResume> = CompositeRoot<Limit<R>, Done>;

/// The first time in `times` at which an update moves the machine.
fn fires<R: OnResume>(fsm: &mut Limited<R>, mut times: Range<u32>) -> Option<u32> {
    times.find(|&time| fsm.update(&mut Now(time)).changed())
}

#[test]
fn a_restart_sets_a_new_limit_for_this_entry_only() {
    let mut fsm = Limited::<Restarting>::new(With(Timeout::after(8)));
    fsm.enter(&mut Now(0));
    fsm.state_mut::<Limit>().0.restart(&Now(1), 4);
    assert_eq!(fires(&mut fsm, 1..20), Some(5));
    fsm.change_to::<Limit>();
    fsm.apply(&mut Now(20));
    assert_eq!(fires(&mut fsm, 20..40), Some(28));
}

#[test]
fn a_continuing_timeout_does_not_count_a_pause() {
    let mut fsm = Limited::<Continuing>::new(With(Timeout::after(8)));
    fsm.enter(&mut Now(0));
    fsm.change_to::<Done>();
    fsm.apply(&mut Now(3));
    fsm.resume::<Limit<Continuing>>();
    fsm.apply(&mut Now(100));
    assert_eq!(fires(&mut fsm, 100..120), Some(105));
}

#[test]
fn a_state_can_time_out_to_itself() {
    #[hfsm::machine(context = Now<u32>, const_new(Beat))]
    type Fsm = CompositeRoot<Beat>;

    #[derive(Mixins)]
    struct Beat(#[mixin] Timeout<u32, Beat>);

    impl State<Fsm> for Beat {}

    let mut fsm = const { Fsm::new(Beat(Timeout::after(3))) };
    let beats: Vec<_> = (0..10).filter(|&time| fsm.update(&mut Now(time)).changed()).collect();
    assert_eq!(beats, [0, 3, 6, 9]);
}

#[hfsm::machine(context = Now<u32>, new(Limit))]
type TwoLanes =
    OrthogonalRoot<Composite<_, Limit, Done>, Composite<_, With<Timed<u32>>, With<Tracked>>>;

#[test]
fn a_move_in_another_branch_does_not_disturb_a_timeout() {
    let mut fsm = TwoLanes::new(With(Timeout::after(2)));
    fsm.enter(&mut Now(0));
    fsm.change_to::<With<Tracked>>();
    fsm.update(&mut Now(1));
    assert_eq!(active(&fsm), "Limit With<Tracked>");
    fsm.update(&mut Now(2));
    assert_eq!(active(&fsm), "Done With<Tracked>");
}

#[test]
fn reenter_restarts_one_timer_and_not_that_of_another_branch() {
    let mut fsm = TwoLanes::new(With(Timeout::after(9)));
    fsm.enter(&mut Now(0));
    fsm.reenter::<Limit>();
    fsm.apply(&mut Now(4));
    assert_eq!(fsm.state::<Limit>().0.elapsed(&Now(5)), 1);
    assert_eq!(fsm.state::<With<Timed<u32>>>().0.elapsed(&Now(5)), 5);
}
