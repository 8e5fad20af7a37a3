//! Timers on a clock that wraps, and on one of the user's own.

use hfsm::Instant;

use crate::support::*;

type Held = Mixing<1, MinDuration<u16>, Timed<u16>>;

#[hfsm::machine(context = Script<Fsm>, new(Held))]
type Fsm = CompositeRoot<Held, A>;

#[test]
fn what_has_expired_stays_expired_and_the_elapsed_time_stops_at_the_largest() {
    let calls: [fn(&mut Fsm, &mut Script<Fsm>) -> Outcome; 2] =
        [Fsm::update, |fsm, script| fsm.react(&(), script)];
    for (call, step) in calls.into_iter().flat_map(|call| [(call, 1), (call, 33_000)]) {
        let (mut fsm, mut script) = entered(Fsm::new(Mixing(MinDuration::of(5000), Timed::new())));
        for _ in 0..66_000 / u32::from(step) {
            script.now = script.now.wrapping_add(step);
            call(&mut fsm, &mut script);
            script.reset();
        }
        assert_eq!(fsm.state::<Held>().1.elapsed(&script), u16::MAX);
        fsm.change_to::<A>();
        assert_eq!(flags(fsm.apply(&mut script)), "changed");
    }
}

#[test]
fn a_limit_close_to_the_wrap_is_not_stepped_over() {
    type Long = Mixing<1, Timeout<u16, A>>;

    #[hfsm::machine(context = Script<Fsm>, new(Long))]
    type Fsm = CompositeRoot<Long, A>;

    let (mut fsm, mut script) = entered(Fsm::new(mixing(Timeout::after(65_200))));
    let fired = (1..100_u16).find(|&step| fsm.update(script.at(step.wrapping_mul(1000))).changed());
    assert_eq!(fired, Some(66));
}

/// Implements only what is required: a span is a newtype with no subtraction, saved as bits.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Seconds(f64);

impl Instant for Seconds {
    type Duration = Self;
    const ZERO: Self = Self(0.0);

    fn since(self, earlier: Self) -> Self {
        Self(self.0 - earlier.0)
    }
    fn sum(first: Self, second: Self) -> Self {
        Self(first.0 + second.0)
    }
    fn encode_duration(duration: Self) -> u128 {
        duration.0.to_bits().into()
    }
    fn decode_duration(number: u128) -> Option<Self> {
        Some(Self(f64::from_bits(number.try_into().ok()?)))
    }
}

#[test]
fn an_instant_of_the_users_gets_a_difference() {
    for (longer, shorter) in [(10.0, 2.5), (0.75, 0.5), (3.0, 0.0), (4.0, 4.0), (0.0, 0.0)] {
        let Seconds(found) = Seconds::difference(Seconds(longer), Seconds(shorter));
        assert!((found - (longer - shorter)).abs() < 1e-12, "{longer} - {shorter} is not {found}");
    }
}
