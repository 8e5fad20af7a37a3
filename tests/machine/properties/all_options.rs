//! What holds whatever the owner and the states do with all the options.

use std::collections::BTreeSet;
use std::rc::Rc;

use hfsm::{Callback, Observer, Record, Request, StateId, StateInfo};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof, proptest};
use proptest::sample::select;

use super::common::{assert_legal, seeded};
use crate::support::*;

#[hfsm::machine(
    context = Script<Fsm>, observer = Inside, queue = 2, max_follow_ups = 4,
    payloads(P: Rc<()>, X2: Rc<()>, Q1: Rc<()>), plans(X: 2, P: 3)
)]
type Fsm = Utilitarian<
    R,
    A,
    Orthogonal<O, Resumable<X, X1, X2>, Composite<_, Y1, Orthogonal<Y, B, Random<D, D1, D2>>>, C>,
    Selectable<P, P1, Random<Q, Q1, Q2>, P2>,
>;

impl Select<Fsm> for P {
    fn select(&mut self, _: &Scope<Fsm>, script: &mut Script<Fsm>) -> Choice<Fsm, Self> {
        [Choice::of::<P1>(), Choice::of::<Q>(), Choice::of::<P2>()][script.roll as usize % 3]
    }
}

/// Follows the records, and checks each against the states that are inside.
#[derive(Default)]
struct Inside {
    states: BTreeSet<StateId>,
    /// The states that were asked to enter or to leave in this call.
    asked: Vec<(StateId, Callback)>,
    /// The moves that skipped their guard.
    unasked: usize,
    trace: Vec<String>,
}

impl Observer for Inside {
    fn observe(&mut self, record: &Record<'_>) {
        let Record::Callback { state, callback, .. } = *record else { return };
        let id = state.id();
        let (fits, guard) = match callback {
            Callback::Enter => (self.states.insert(id), Some(('+', Callback::Substitute))),
            Callback::Leave => (self.states.remove(&id), Some(('-', Callback::LeaveGuard))),
            Callback::Substitute | Callback::Select | Callback::Score | Callback::Rank => {
                (true, None)
            }
            _ => (self.states.contains(&id), None),
        };
        assert!(fits, "{record}");
        self.asked.push((id, callback));
        if let Some((mark, guard)) = guard {
            self.unasked += usize::from(!self.asked.contains(&(id, guard)));
            self.trace.push(format!("{mark}{state}"));
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Move {
    Plain(Request, StateId),
    WithPayload(u8),
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Move(Move),
    Plan(u8),
    Raise,
    /// `cancel` from a guard, `succeed` from any other callback.
    Stop,
    /// Takes a payload in a guard, and is `fail` in any other callback.
    Fail,
}

#[derive(Clone, Debug)]
enum Step {
    Owner(Move),
    Rule(&'static str, u8, Act),
    Weigh(&'static str, f32, i32, u32),
    Forget,
    Apply,
    Update,
    React,
    Leave,
}

fn step() -> impl Strategy<Value = Step> {
    use Request::*;
    let kinds = select(vec![
        ChangeTo,
        Reenter,
        Resume,
        ResumeShallow,
        Schedule,
        Restart,
        Utilize,
        Randomize,
    ]);
    let ids = select(Fsm::TREE.iter().skip(1).map(StateInfo::id).collect::<Vec<_>>());
    let request = prop_oneof![
        4 => (kinds.clone(), ids).prop_map(|(kind, id)| Move::Plain(kind, id)),
        1 => kinds.prop_map(|kind| Move::Plain(kind, StateId::ROOT)),
        2 => (0..4_u8).prop_map(Move::WithPayload),
    ];
    let act = prop_oneof![
        3 => request.clone().prop_map(Act::Move),
        3 => (0..6_u8).prop_map(Act::Plan),
        3 => Just(Act::Stop),
        2 => select(vec![Act::Raise, Act::Fail]),
    ];
    let names = Fsm::TREE.iter().filter(|state| !state.is_headless()).map(StateInfo::name);
    let name = select(names.collect::<Vec<_>>());
    let score = select(vec![0.0, 0.5, 3.0, -1.0, f32::NAN, f32::INFINITY]);
    prop_oneof![
        4 => request.prop_map(Step::Owner),
        8 => (name.clone(), 0..5_u8, act).prop_map(|(name, when, act)| Step::Rule(name, when, act)),
        2 => (name, score, -1..2, any::<u32>()).prop_map(|(a, b, c, d)| Step::Weigh(a, b, c, d)),
        7 => select(vec![Step::Apply, Step::Update, Step::React]),
        1 => select(vec![Step::Forget, Step::Leave]),
    ]
}

thread_local!(static PAYLOAD: Rc<()> = Rc::default());

fn payload() -> Rc<()> {
    PAYLOAD.with(Rc::clone)
}

fn live_payloads() -> usize {
    PAYLOAD.with(Rc::strong_count) - 1
}

fn ask(source: &mut impl Requests<Fsm>, request: Move) {
    match request {
        Move::Plain(kind, id) => {
            let possible = kind != Request::Schedule || id != StateId::ROOT;
            assert_eq!(source.request(kind, id).is_ok(), possible);
        }
        Move::WithPayload(0) => source.change_to_with::<P>(payload()),
        Move::WithPayload(1) => source.reenter_with::<X2>(payload()),
        Move::WithPayload(2) => source.resume_with::<P>(payload()),
        Move::WithPayload(_) => source.change_to_with::<Q1>(payload()),
    }
}

/// Only the plan of `X` carries payloads.
fn plan(scope: &mut Scope<Fsm>, which: u8) {
    let _fits = match which {
        0 => scope.plan::<X>().change_to_with::<X1, X2>(payload()).is_ok(),
        1 => scope.plan::<X>().reenter_with::<X2, Q1>(payload()).is_ok(),
        2 => scope.plan::<P>().resume::<P1, Q>().is_ok(),
        3 => scope.plan::<P>().randomize::<Q, R>().is_ok(),
        4 => scope.plan::<P>().reenter::<P2, P2>().is_ok(),
        _ => scope.plan::<X>().clear().is_empty(),
    };
}

fn add_rule(script: &mut Script<Fsm>, name: &str, when: u8, act: Act) {
    let guard = move |guard: &mut Guard<Fsm>| match act {
        Act::Move(request) => ask(guard, request),
        Act::Plan(which) => plan(guard, which),
        Act::Raise => guard.raise(()),
        Act::Stop => guard.cancel(),
        Act::Fail => drop(guard.take_payload::<X2>()),
    };
    let control = move |control: &mut Control<Fsm>| match act {
        Act::Move(request) => ask(control, request),
        Act::Plan(which) => plan(control, which),
        Act::Raise => control.raise(()),
        Act::Stop => control.succeed(),
        Act::Fail => control.fail(),
    };
    match when {
        0 => script.on_substitute(name, guard),
        1 => script.on_leave_guard(name, guard),
        2 => {
            script.on_succeeded(name, control);
            script.on_failed(name, control);
        }
        _ => {
            script.on_transition(name, control);
            script.on_react(name, control);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn any_calls_stay_legal_and_balanced_and_release_every_payload(steps in vec(step(), 0..120)) {
        let (mut fsm, mut script) = (Fsm::default(), Script::new());
        for step in steps.into_iter().chain([Step::Leave]) {
            let mut outcome = None;
            match step {
                Step::Owner(request) => ask(&mut fsm, request),
                Step::Rule(name, when, act) => add_rule(&mut script, name, when, act),
                Step::Weigh(name, score, rank, roll) => {
                    script.scores.insert(name, score);
                    script.ranks.insert(name, rank);
                    script.roll = roll;
                }
                Step::Forget => script.reset(),
                Step::Apply => outcome = Some(fsm.apply(&mut script)),
                Step::Update => outcome = Some(fsm.update(&mut script)),
                Step::React => outcome = Some(fsm.react(&(), &mut script)),
                Step::Leave => fsm.leave(&mut script),
            }
            assert_legal(&fsm);
            assert_eq!(fsm.observer().states, fsm.active_states().map(StateInfo::id).collect());
            let (moves, states) = (script.moves(), fsm.observer().states.clone());
            let seen = std::mem::replace(fsm.observer_mut(), Inside { states, ..Inside::default() });
            assert_eq!(seen.trace.join(" "), moves);
            if let Some(outcome) = outcome {
                assert_eq!(outcome.changed(), moves.contains('+'));
                assert!(seen.unasked == 0 || outcome.looped(), "a guard was skipped in {moves}");
                assert!(live_payloads() <= fsm.plan::<X>().len());
            }
        }
        assert!(fsm.observer().states.is_empty());
        fsm.plan::<X>().clear();
        assert_eq!(live_payloads(), 0);
    }
}
