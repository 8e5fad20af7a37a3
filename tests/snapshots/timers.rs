use std::time::Duration;

use hfsm::Instant;
use hfsm::prelude::*;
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
