//! Timers that repeat.

use hfsm::{GoTo, Interval, Raise};

use crate::support::*;

#[derive(Mixins)]
struct Blink(#[mixin] Interval<u16, GoTo<Blink>>, #[mixin] Tracked);

#[hfsm::machine(context = Script<Lamp>, new(Blink))]
type Lamp = CompositeRoot<Blink, A>;

impl State<Lamp> for Blink {
    /// A real clock runs on while the machine moves.
    fn leave(&mut self, _: &mut Scope<Lamp>, script: &mut Script<Lamp>) {
        script.now += 1;
    }
}

fn lamp(period: u16) -> (Lamp, Script<Lamp>) {
    entered(Lamp::new(Blink(Interval::every(period), Tracked::new())))
}

#[test]
fn one_that_enters_its_own_state_again_does_not_drift() {
    let (mut fsm, mut script) = lamp(100);
    let fired = (1..=3500).filter(|step| fsm.update(script.at(step * 16)).changed()).count();
    assert_eq!(fired, 560);
}

#[test]
fn it_fires_once_after_a_stall_and_counts_the_periods_missed() {
    let (mut fsm, mut script) = lamp(100);
    let beats = [199, 200, 1050, 1100].map(|now| {
        fsm.update(script.at(now));
        (fsm.state::<Blink>().0.missed(), fsm.next_due(script.at(now + 1)))
    });
    assert_eq!(beats, [(0, Some(0)), (0, Some(99)), (7, Some(49)), (0, Some(99))]);
    assert_eq!(fsm.state::<Blink>().1.entries(), 5);
}

#[test]
fn any_other_entry_starts_it_afresh() {
    let (mut fsm, mut script) = lamp(100);
    fsm.update(script.at(130));
    fsm.reenter::<Blink>();
    fsm.apply(script.at(150));
    assert_eq!(fsm.next_due(&script), Some(100));
}

#[test]
fn a_period_of_zero_fires_once_in_each_call() {
    let (mut fsm, mut script) = lamp(0);
    fsm.update(script.at(500));
    fsm.react(&(), script.at(600));
    assert_eq!(fsm.state::<Blink>().1.entries(), 3);
}

#[test]
fn one_that_moves_another_branch_keeps_its_beat_when_it_is_refused() {
    type Drum = Mixing<1, Interval<u16, GoTo<Y1>>>;

    #[hfsm::machine(context = Script<Fsm>, new(Drum))]
    type Fsm = OrthogonalRoot<Drum, Y1>;

    let (mut fsm, mut script) = entered(Fsm::new(mixing(Interval::every(100))));
    script.on_leave_guard("Y1", |guard| guard.cancel());
    fsm.update(script.at(100));
    script.reset();
    (230..=300).for_each(|now| _ = fsm.update(script.at(now)));
    assert_eq!(script.moves(), "-Y1 +Y1 -Y1 +Y1");
}

type Ticking = Mixing<1, Interval<u16, Raise<u8>>, Timeout<u16, A>>;

#[hfsm::machine(context = Script<Ticker>, event = u8, queue = 1, new(Ticking))]
type Ticker = CompositeRoot<Ticking, A>;

fn ticker(period: u16, limit: u16) -> (Ticker, Script<Ticker>) {
    entered(Ticker::new(Mixing(Interval::raising(period, 7), Timeout::after(limit))))
}

#[test]
fn one_that_raises_moves_nothing_and_comes_before_an_event() {
    let (mut fsm, mut script) = ticker(100, 9000);
    assert_eq!(flags(fsm.update(script.at(120))), "");
    assert_eq!(script.calls(), "u:Ticking t:Ticking r:Ticking");
    assert_eq!(flags(fsm.react(&0, script.at(450))), "");
    assert_eq!(script.calls(), "r:Ticking r:Ticking");
    assert_eq!((fsm.state::<Ticking>().0.missed(), fsm.next_due(&script)), (2, Some(50)));
}

#[test]
fn it_raises_nothing_once_its_state_has_timed_out_or_it_is_cancelled() {
    let (mut fsm, mut script) = ticker(100, 50);
    _ = fsm.update(script.at(1000));
    assert_eq!(script.calls(), "u:Ticking t:Ticking ?A -Ticking +A");

    let (mut fsm, mut script) = ticker(100, 9000);
    fsm.state_mut::<Ticking>().0.cancel();
    _ = fsm.update(script.at(1000));
    assert_eq!(script.calls(), "u:Ticking t:Ticking");
}
