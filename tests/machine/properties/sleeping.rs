//! An owner who sleeps by `next_due` sees the moves of one who updates in every tick.

use hfsm::{GoTo, Interval, Raise, StateInfo};
use proptest::collection::vec;
use proptest::prelude::proptest;

use super::common::seeded;
use crate::support::*;

type Join = Mixing<1, Timeout<u16, Rest, Continuing>, MinDuration<u16>>;
type Left = Mixing<2, Timeout<u16, X2>, Timeout<u16, Rest>>;
type Right = Mixing<3, Timeout<u16, Y2>, MinDuration<u16>>;
type Lane = Mixing<4, Interval<u16, GoTo<Right>>, Timeout<u16, Left>>;
type Rest = Mixing<5, Interval<u16, Raise<()>>, MinDuration<u16>>;

#[hfsm::machine(context = Script<Fsm>, queue = 2, plans(X: 1), new(Join, Left, Right, Lane, Rest))]
type Fsm =
    CompositeRoot<Orthogonal<Join, Composite<X, Left, X2, X1>, Composite<Lane, Right, Y2>>, Rest>;

fn start(spans: &[u16]) -> (Fsm, Script<Fsm>) {
    let (fsm, mut script) = entered(Fsm::new(
        Mixing(Timeout::after(3 * spans[0]), MinDuration::of(2 * spans[1])),
        Mixing(Timeout::after(spans[2]), Timeout::after(2 * spans[3])),
        Mixing(Timeout::after(spans[4]), MinDuration::of(spans[5])),
        Mixing(Interval::every(spans[6]), Timeout::after(spans[7])),
        Mixing(Interval::raising(spans[8], ()), MinDuration::of(spans[9])),
    ));
    script.on_enter("X", |scope| _ = scope.plan::<X>().change_to::<X2, X1>());
    for state in ["X2", "X1", "Y2"] {
        script.on_react(state, |control| control.succeed());
    }
    script.on_substitute("X1", |guard| {
        if guard.is_active::<Right>() {
            guard.cancel();
        }
    });
    script.on_succeeded("Join", |control| control.change_to::<Rest>());
    script.on_react("Rest", |control| control.resume::<Join>());
    (fsm, script)
}

proptest! {
    #![proptest_config(seeded(5))]

    #[test]
    fn no_move_is_late_and_the_owner_never_spins(spans in vec(1..25_u16, 10), events in vec(0..8_u8, 150)) {
        let ((mut awake, mut all), (mut sleeper, mut few)) = (start(&spans), start(&spans));
        for (now, event) in (1..).zip(events) {
            (all.now, few.now) = (now, now);
            if event == 0 {
                assert_eq!(awake.react(&(), &mut all), sleeper.react(&(), &mut few));
            }
            _ = awake.update(&mut all);
            if sleeper.next_due(&few) == Some(0) && !sleeper.update(&mut few).changed() {
                assert_ne!(sleeper.next_due(&few), Some(0), "at {now}");
            }
            assert_eq!(few.moves(), all.moves(), "at {now}");
            assert!(sleeper.active_states().map(StateInfo::id).eq(awake.active_states().map(StateInfo::id)));
        }
    }
}
