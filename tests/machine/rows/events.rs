//! Rows that take an event.

use crate::support::*;

#[derive(Clone, Copy)]
enum Ev {
    Go,
    Back,
    Hit(u16),
    Noise,
    Other,
}

#[hfsm::machine(context = Script<Fsm>, event = Ev, queue = 1, transitions {
    A { Ev::Go => P,
        Ev::Hit(0) | Ev::Noise,
        Ev::Hit(damage) if *damage > cx.level => B,
        Ev::Hit(damage) then cx.say(damage) }
    B { Ev::Go => resume P, Ev::Noise => raise(Ev::Back) then cx.say("heard") }
    P { Ev::Back => B, Ev::Noise => A }
    P1 { Ev::Go => P2, Ev::Noise }
    P2 | B { Ev::Back if cx.level == 0 => A }
})]
type Fsm = Composite<R, A, B, Composite<P, P1, P2>>;

#[test]
fn the_first_row_that_applies_is_taken() {
    let (mut fsm, mut script) = start!(Fsm);
    script.level = 5;
    assert_eq!(send(&mut fsm, &mut script, [0, 5, 6].map(Ev::Hit)), "/5 -A +B");
}

#[test]
fn a_row_comes_instead_of_the_states_own_code_and_stops_the_event() {
    let (mut fsm, mut script) = start!(Fsm, P1);
    assert_eq!(fsm.react(&Ev::Noise, &mut script), Outcome::HANDLED);
    assert_eq!(script.calls(), "");
}

#[test]
fn with_no_row_the_state_reacts_and_then_its_head() {
    let (mut fsm, mut script) = start!(Fsm, P1);
    assert_eq!(fsm.react(&Ev::Other, &mut script), Outcome::NONE);
    assert_eq!(script.calls(), "r:P1 r:P r:R");
    _ = fsm.react(&Ev::Back, &mut script);
    assert_eq!(script.calls(), "r:P1 ?B -P1 -P +B");
}

#[test]
fn a_row_of_several_states_is_a_row_of_each() {
    for (level, expected) in [(0, "-P2 -P +A"), (1, "-P2 -P +B")] {
        let (mut fsm, mut script) = start!(Fsm, P2);
        script.level = level;
        assert_eq!(send(&mut fsm, &mut script, [Ev::Back]), expected);
    }
}

#[test]
fn a_row_can_resume() {
    let (mut fsm, mut script) = start!(Fsm, P2, B);
    assert_eq!(send(&mut fsm, &mut script, [Ev::Go]), "-B +P +P2");
}

#[test]
fn a_row_can_raise() {
    let (mut fsm, mut script) = start!(Fsm, B);
    assert_eq!(send(&mut fsm, &mut script, [Ev::Noise]), "/heard -B +A");
}

#[test]
fn a_raised_event_that_finds_no_taker_is_told() {
    let (mut fsm, mut script) = start!(Fsm, B);
    script.level = 1;
    assert_eq!(fsm.react(&Ev::Noise, &mut script), Outcome::HANDLED | Outcome::UNHEARD);
}

#[test]
fn guards_are_asked_as_for_any_request() {
    let (mut fsm, mut script) = start!(Fsm);
    script.on_substitute("P1", |guard| guard.change_to::<P2>());
    _ = fsm.react(&Ev::Go, &mut script);
    assert_eq!(script.everything(), "!A ?P ?P1 ?P2 -A +P +P2");
    script.on_leave_guard("P", |guard| guard.cancel());
    assert_eq!(fsm.react(&Ev::Noise, &mut script), Outcome::HANDLED | Outcome::CANCELLED);
    assert_eq!(active(&fsm), "R P P2");
}

#[test]
fn rows_work_with_events_and_contexts_that_borrow_in_a_generic_machine() {
    struct Line<'a>(&'a str);
    struct Frame<'a>(&'a mut String);

    #[hfsm::machine(context = Frame<'_>, event = Line<'_>, transitions {
        Plain<0> { Line(text) if text.len() > LEAST => Plain<1> then cx.0.push_str(text) }
    })]
    type Console<const LEAST: usize> = CompositeRoot<Plain<0>, Plain<1>>;

    let (mut console, mut log) = (Console::<2>::default(), String::new());
    for text in ["no", "yes", "late"] {
        console.react(&Line(text), &mut Frame(&mut log));
    }
    assert_eq!(log, "yes");
}

#[test]
fn a_row_can_use_its_state_and_its_scope() {
    #[derive(Default)]
    struct Counting(u16);
    impl<M: Machine, C> State<M, C> for Counting {}

    #[hfsm::machine(context = Script<Fsm>, event = u16, transitions {
        Counting { 0 if state.0 > 2 && !scope.is_active::<A>() => A then cx.say(state.0),
                   more then state.0 += more }
    })]
    type Fsm = CompositeRoot<Counting, A>;

    let (mut fsm, mut script) = start!(Fsm);
    assert_eq!(send(&mut fsm, &mut script, [2, 0, 2, 0]), "/4 +A");
}

#[test]
fn a_row_can_carry_a_payload() {
    #[hfsm::machine(context = Script<Fsm>, event = u16, payloads(B: u16), transitions {
        A { count => B with count + 1 }
    })]
    type Fsm = CompositeRoot<A, B>;

    let (mut fsm, mut script) = start!(Fsm);
    script.on_enter("B", |scope| assert_eq!(scope.take_payload::<B>(), Some(8)));
    assert_eq!(send(&mut fsm, &mut script, [7]), "-A +B");
}
