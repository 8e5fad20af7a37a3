//! What holds whatever the owner and the states ask for.

use std::collections::BTreeSet;

use hfsm::{Request, StateId, StateInfo, Tree};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, prop_oneof, proptest};
use proptest::sample::select;

use super::common::{assert_legal, seeded};
use crate::support::*;

#[hfsm::machine(context = Script<Mixed>)]
type Mixed = Composite<
    R,
    A,
    Orthogonal<
        O,
        Composite<X, X1, X2>,
        Composite<_, Y1, Orthogonal<Y, B, Composite<D, D1, D2>>>,
        C,
    >,
    Composite<P, P1, Composite<Q, Q1, Q2>, P2>,
>;

#[derive(Clone, Copy, Debug)]
enum Act {
    Request(Request, StateId),
    /// `cancel` from a guard, `consume` from any other callback.
    Stop,
}

#[derive(Clone, Debug)]
enum Step {
    Owner(Request, StateId),
    Guard(&'static str, Act),
    Decide(&'static str, Act),
    Forget,
    Apply,
    Update,
    React,
    Leave,
}

fn step(tree: Tree<'static>) -> impl Strategy<Value = Step> {
    use Request::{ChangeTo, Reenter, Resume, ResumeShallow, Schedule};
    let kinds = select(vec![ChangeTo, Reenter, Resume, ResumeShallow, Schedule]);
    let request = (kinds, select(tree.iter().map(StateInfo::id).collect::<Vec<_>>()));
    let act = prop_oneof![
        3 => request.clone().prop_map(|(kind, id)| Act::Request(kind, id)),
        1 => Just(Act::Stop),
    ];
    let names = tree.iter().filter(|state| !state.is_headless()).map(StateInfo::name);
    let rule = (select(names.collect::<Vec<_>>()), act);
    prop_oneof![
    4 => request.prop_map(|(kind, id)| Step::Owner(kind, id)),
    2 => rule.clone().prop_map(|(name, act)| Step::Guard(name, act)),
    3 => rule.prop_map(|(name, act)| Step::Decide(name, act)),
    6 => select(vec![Step::Apply, Step::Update, Step::React]),
    1 => select(vec![Step::Forget, Step::Leave]),
    ]
}

fn ask<M: Machine>(source: &mut impl Requests<M>, kind: Request, id: StateId) {
    let possible = kind != Request::Schedule || id != StateId::ROOT;
    assert_eq!(source.request(kind, id).is_ok(), possible);
}

fn decide<M: Machine>(control: &mut Control<M>, act: Act) {
    match act {
        Act::Request(kind, id) => ask(control, kind, id),
        Act::Stop => control.consume(),
    }
}

/// Follows a trace. Only an inactive state may enter, and only an active one may run or leave.
fn follow(inside: &mut BTreeSet<String>, calls: &str) {
    for call in calls.split_whitespace() {
        let fits = match call.split_at(1) {
            ("?", _) => true,
            ("+", name) => inside.insert(name.to_owned()),
            ("-", name) => inside.remove(name),
            (_, name) => inside.contains(&name[1..]),
        };
        assert!(fits, "{call} in {calls}");
    }
}

// Small and large machines are compiled differently, so both are tried.
macro_rules! always_legal_and_balanced {
    ($($test:ident: $machine:ident),*) => {$(proptest! {
        #![proptest_config(seeded(1))]

        #[test]
        fn $test(steps in vec(step($machine::TREE), 0..60)) {
            let (mut fsm, mut script) = ($machine::default(), Script::new());
            let mut inside = BTreeSet::new();
            for step in steps.into_iter().chain([Step::Leave]) {
                let mut outcome = Outcome::default();
                match step {
                    Step::Owner(kind, id) => ask(&mut fsm, kind, id),
                    Step::Guard(name, act) => script.on_substitute(name, move |guard| match act {
                        Act::Request(kind, id) => ask(guard, kind, id),
                        Act::Stop => guard.cancel(),
                    }),
                    Step::Decide(name, act) => {
                        script.on_transition(name, move |control| decide(control, act));
                        script.on_react(name, move |control| decide(control, act));
                    }
                    Step::Forget => script.reset(),
                    Step::Apply => outcome = fsm.apply(&mut script),
                    Step::Update => outcome = fsm.update(&mut script),
                    Step::React => outcome = fsm.react(&(), &mut script),
                    Step::Leave => fsm.leave(&mut script),
                }
                let calls = script.calls();
                follow(&mut inside, &calls);
                assert_legal(&fsm);
                assert_eq!(inside, fsm.active_states().map(|state| state.to_string()).collect());
                assert_eq!(outcome.changed(), calls.contains('+'));
            }
            assert!(inside.is_empty());
        }
    })*};
}
always_legal_and_balanced!(flat: Flat, nested: Nested, split: Split, mixed: Mixed);
