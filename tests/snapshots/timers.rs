use std::time::Duration;

use hfsm::prelude::*;
use hfsm::{Instant, SnapshotError};
use serde::{Deserialize, Serialize};

use crate::soldier::{Soldier, Wait};
use crate::support::{Log, Q, at};

struct At<I>(I);

impl<I: Instant> Clock for At<I> {
    type Instant = I;

    fn now(&self) -> I {
        self.0
    }
}

#[hfsm::machine(context = At<I>, snapshot)]
type Watch<I: Instant> = CompositeRoot<Running<I>>;

#[derive(Mixins, Serialize, Deserialize)]
#[serde(bound = "")]
struct Running<I: Instant>(#[mixin] Timed<I>);

impl<I: Instant> Default for Running<I> {
    fn default() -> Self {
        Self(Timed::new())
    }
}

impl<I: Instant> State<Watch<I>, At<I>> for Running<I> {}

/// What a timer reads at `read`, after these three other moments.
fn elapsed<I: Instant>([start, save, restore, read]: [I; 4], how: Restore) -> I::Duration {
    let (mut old, mut new) = (Watch::<I>::default(), Watch::<I>::default());
    old.enter(&mut At(start));
    new.restore(&old.snapshot(&At(save)).unwrap(), how, &mut At(restore)).unwrap();
    new.state::<Running<I>>().0.elapsed(&At(read))
}

#[test]
fn every_kind_of_clock_is_rebased() {
    let (origin, seconds) = (std::time::Instant::now(), Duration::from_secs);
    for how in [Restore::Silent, Restore::WithCallbacks] {
        assert_eq!(elapsed([250_u8, 4, 1, 3], how), 12);
        assert_eq!(elapsed([0, u128::MAX - 1, 0, 1], how), u128::MAX);
        assert_eq!(elapsed([8.0_f64, 10.0, 0.0, 0.5], how).to_bits(), 2.5_f64.to_bits());
        assert_eq!(elapsed([5, 9, 0, 1].map(seconds), how), seconds(5));
        assert_eq!(elapsed([5, 9, 0, 1].map(|at| origin + seconds(at)), how), seconds(5));
    }
}

#[test]
fn floats_are_exact_when_the_clock_is_as_it_was() {
    for how in [Restore::Silent, Restore::WithCallbacks] {
        for step in 1..200_u8 {
            let [start, save, read] = [0.1, 0.7, 1.9].map(|at: f32| at * f32::from(step));
            assert_eq!(elapsed([start, save, save, read], how).to_bits(), (read - start).to_bits());
        }
    }
}

#[test]
fn a_timeout_fires_after_the_time_that_it_had_left() {
    let at = |now| Log { now, ..Log::default() };
    for how in [Restore::Silent, Restore::WithCallbacks] {
        let (bytes, mut fsm) = (at!(Soldier, Wait).snapshot(&at(0.4)).unwrap(), Soldier::default());
        fsm.restore(&bytes, how, &mut at(100.0)).unwrap();
        assert!(!fsm.update(&mut at(100.59)).changed());
        assert!(fsm.update(&mut at(100.61)).changed() && fsm.is_active::<Q>());
    }
}

#[test]
fn a_restarted_timeout_and_a_minimum_duration_outlast_the_enter_of_a_restore() {
    let (mut server, mut log) = (at!(Soldier, Wait), Log { now: 0.5, ..Log::default() });
    server.state_mut::<Wait>().timeout.restart(&log, 4.0);
    let mut client = Soldier::default();
    client.restore(&server.snapshot(&log).unwrap(), Restore::WithCallbacks, &mut log).unwrap();
    assert_eq!(client.state::<Wait>(), server.state::<Wait>());
}

/// Passes on only the hooks that make its timer run.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Careless<I: Instant>(Timed<I>);

impl<M: Machine, I: Instant> Mixin<M, At<I>> for Careless<I> {
    fn pre_enter(&mut self, scope: &mut Scope<M>, clock: &mut At<I>) {
        self.0.pre_enter(scope, clock);
    }
}

#[hfsm::machine(context = At<I>, snapshot)]
type Wrapped<I: Instant> = CompositeRoot<Wrapping<I>>;

#[derive(Mixins, Serialize, Deserialize)]
#[serde(bound = "")]
struct Wrapping<I: Instant>(#[mixin] Careless<I>);

impl<I: Instant> Default for Wrapping<I> {
    fn default() -> Self {
        Self(Careless(Timed::new()))
    }
}

impl<I: Instant> State<Wrapped<I>, At<I>> for Wrapping<I> {}

#[test]
fn a_timer_that_no_hook_of_a_snapshot_reaches_goes_on_too() {
    fn elapsed<I: Instant>([start, save, restore, read]: [I; 4], how: Restore) -> I::Duration {
        let (mut old, mut new) = (Wrapped::<I>::default(), Wrapped::<I>::default());
        old.enter(&mut At(start));
        new.restore(&old.snapshot(&At(save)).unwrap(), how, &mut At(restore)).unwrap();
        new.state::<Wrapping<I>>().0.0.elapsed(&At(read))
    }
    let (origin, seconds) = (std::time::Instant::now(), Duration::from_secs);
    for how in [Restore::Silent, Restore::WithCallbacks] {
        assert_eq!(elapsed([500_u32, 504, 0, 1], how), 5);
        assert_eq!(elapsed([5, 9, 0, 1].map(|at| origin + seconds(at)), how), seconds(5));
    }
}

/// A timer on the dice of a `Log`, which is not the context's clock.
#[derive(Default, Serialize, Deserialize)]
struct OnDice<const PASSES_ON: bool>(Timed<u32>);

impl<M: Machine, const PASSES_ON: bool> Mixin<M, Log> for OnDice<PASSES_ON> {
    fn pre_enter(&mut self, scope: &mut Scope<M>, log: &mut Log) {
        self.0.pre_enter(scope, &mut At(log.dice));
    }
    fn save_timers(&self, timers: &mut hfsm::TimerWriter, log: &Log) {
        if PASSES_ON {
            Mixin::<M, _>::save_timers(&self.0, timers, &At(log.dice));
        }
    }
    fn restore_timers(&mut self, timers: &mut hfsm::TimerReader, log: &Log) {
        Mixin::<M, _>::restore_timers(&mut self.0, timers, &At(log.dice));
    }
}

#[test]
fn one_on_another_clock_needs_the_hooks() {
    #[hfsm::machine(context = Log, snapshot)]
    type Fsm<const P: bool> = CompositeRoot<Rolling<P>>;
    #[derive(Default, Mixins, Serialize, Deserialize)]
    struct Rolling<const P: bool>(#[mixin] OnDice<P>);
    impl<const P: bool> State<Fsm<P>> for Rolling<P> {}

    let dice = |dice| Log { dice, now: 0.5, ..Log::default() };
    let (bytes, mut fsm) =
        (at!(Fsm<true>, Rolling<true>).snapshot(&dice(4)).unwrap(), Fsm::<true>::default());
    fsm.restore(&bytes, Restore::Silent, &mut dice(100)).unwrap();
    assert_eq!(fsm.state::<Rolling<true>>().0.0.elapsed(&At(101)), 5);
    assert!(matches!(
        at!(Fsm<false>, Rolling<false>).snapshot(&dice(4)),
        Err(SnapshotError::CannotSave(_))
    ));
}

/// Declares a build of a machine whose first state has these fields, and whose second is `Q`.
macro_rules! build {
    ($name:ident $(($($option:tt)*))? { $($(#[$mark:meta])* $field:ident: $type:ty = $value:expr),* }) => {
        mod $name {
            use super::*;

            #[hfsm::machine(context = Log, snapshot, $($($option)*)?)]
            pub type Fsm = CompositeRoot<Fuse, Q>;

            #[derive(Mixins, Serialize, Deserialize)]
            #[serde(default)]
            pub struct Fuse { $($(#[$mark])* pub $field: $type),* }

            impl Default for Fuse {
                fn default() -> Self {
                    Self { $($field: $value),* }
                }
            }

            impl State<Fsm> for Fuse {}
        }
    };
}

build!(slow { #[mixin] hold: MinDuration<f32> = MinDuration::of(0.0), #[mixin] burn: Timeout<f32, Q> = Timeout::after(5.0) });
build!(quick { #[mixin] #[serde(alias = "burn")] fuse: Timeout<f32, Q> = Timeout::after(1.0), #[mixin] hold: MinDuration<f32> = MinDuration::of(0.0) });
build!(given(new(Fuse)) { #[mixin] burn: Timeout<f32, Q> = Timeout::after(5.0) });
build!(skipped { #[mixin] #[serde(skip, default = "two")] burn: Timeout<f32, Q> = two() });
build!(untimed {});
build!(slow_row(transitions { Fuse { after(5.0) => Q } }) {});
build!(quick_row(transitions { Fuse { after(9.0) => Fuse, after(1.0) => Q } }) {});
build!(rolled_row(transitions { Fuse { after(cx.now + 2.0) => Q } }) {});

fn two() -> Timeout<f32, Q> {
    Timeout::after(2.0)
}

/// When `new` is next due, once it has taken over from `old` a quarter of a second after that has entered.
fn due(mut old: impl Snapshots<Log>, mut new: impl Snapshots<Log>) -> Option<f32> {
    let at = |now| Log { now, ..Log::default() };
    old.update(&mut at(0.0));
    new.restore(&old.snapshot(&at(0.25)).unwrap(), Restore::Silent, &mut at(64.0)).unwrap();
    new.update(&mut at(64.0));
    new.next_due(&at(64.0))
}

#[test]
fn a_tuned_limit_replaces_the_saved_one() {
    assert_eq!(due(slow::Fsm::default(), quick::Fsm::default()), Some(0.75));
    assert_eq!(due(slow::Fsm::default(), given::Fsm::new(given::Fuse { burn: two() })), Some(1.75));
    assert_eq!(due(slow_row::Fsm::default(), quick_row::Fsm::default()), Some(0.75));
}

#[test]
fn a_limit_that_the_game_has_set_stays() {
    let (mut for_this_stay, mut for_good) = (at!(slow::Fsm, slow::Fuse), slow::Fsm::default());
    for_this_stay.state_mut::<slow::Fuse>().burn.set_limit(3.0);
    for_good.state_mut::<slow::Fuse>().burn = two();
    assert_eq!(due(for_this_stay, quick::Fsm::default()), Some(2.75));
    assert_eq!(due(for_good, quick::Fsm::default()), Some(1.75));
    assert_eq!(due(rolled_row::Fsm::default(), rolled_row::Fsm::default()), Some(1.75));
}

#[test]
fn an_added_timer_starts_and_a_removed_one_is_no_loss() {
    assert_eq!(due(untimed::Fsm::default(), quick::Fsm::default()), Some(1.0));
    assert_eq!(due(untimed::Fsm::default(), quick_row::Fsm::default()), Some(1.0));
    assert_eq!(due(slow::Fsm::default(), untimed::Fsm::default()), None);
    assert_eq!(due(slow_row::Fsm::default(), untimed::Fsm::default()), None);
}

#[test]
fn a_timer_that_serde_skips_goes_on() {
    assert_eq!(due(skipped::Fsm::default(), skipped::Fsm::default()), Some(1.75));
}

#[test]
fn a_timer_does_not_fit_a_clock_that_counts_something_else() {
    let bytes = Watch::<f32>::default().snapshot(&At(0.0)).unwrap();
    let error = Watch::<u32>::default().restore(&bytes, Restore::Silent, &mut At(0));
    assert!(matches!(error, Err(SnapshotError::DataDiffers(_))));
}
