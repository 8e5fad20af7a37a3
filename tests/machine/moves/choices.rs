//! Regions that pick their own sub-state.

use hfsm::{Request, RequestError, StateId};

use crate::support::*;

#[hfsm::machine(context = Script<Kept>)]
type Kept = CompositeRoot<A, Resumable<P, P1, Composite<D, D1, D2>>, Selectable<Q, Q1, Q2>>;

impl Select<Kept> for Q {
    fn select(&mut self, _: &Scope<Kept>, script: &mut Script<Kept>) -> Choice<Kept, Self> {
        if script.roll() == 0 { Choice::of::<Q2>() } else { Choice::of::<Q1>() }
    }
}

#[hfsm::machine(context = Script<Best>)]
type Best = UtilitarianRoot<A, B, C>;

#[hfsm::machine(context = Script<Drawn>)]
type Drawn = RandomRoot<A, B, C>;

#[hfsm::machine(context = Script<Deep>)]
type Deep = UtilitarianRoot<
    A,
    Utilitarian<P, P1, P2>,
    Orthogonal<O, X, Composite<Y, Y1, Y2>>,
    Random<Q, Q1, Q2>,
>;

/// The states that are active after first entry with these scores.
fn entered<M: Runs<Script<M>> + Default>(scores: &[(&'static str, f32)], roll: u32) -> String {
    let (mut fsm, mut script) = (M::default(), Script::new());
    (script.scores, script.roll) = (scores.iter().copied().collect(), roll);
    fsm.enter(&mut script);
    active(&fsm)
}

fn abc([a, b, c]: [f32; 3]) -> [(&'static str, f32); 3] {
    [("A", a), ("B", b), ("C", c)]
}

#[test]
fn a_resumable_region_remembers_its_own_level_and_restart_overrides_that() {
    let (mut fsm, mut script) = start!(Kept, D2, A);
    script.on_enter("D", |scope| note(scope.is_resume()));
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    assert_eq!((script.moves(), notes()), ("-A +P +D +D1".into(), "true".into()));
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "");
    fsm.restart::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-D1 -D +P1");
}

#[test]
fn a_head_selects_once_after_its_guard_and_again_on_request() {
    let (mut fsm, mut script) = start!(Kept);
    fsm.change_to::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?Q roll ?Q2 -A +Q +Q2");
    script.roll = 1;
    fsm.change_to::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "roll !Q2 ?Q1 -Q2 +Q1");
}

#[test]
fn a_named_or_remembered_sub_state_needs_no_choice() {
    let (mut fsm, mut script) = start!(Kept, Q1, A);
    fsm.resume::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?Q ?Q1 -A +Q +Q1");
}

#[test]
fn resume_with_nothing_remembered_chooses() {
    let (mut fsm, mut script) = start!(Kept);
    fsm.resume::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +Q +Q2");
}

#[test]
fn the_highest_score_wins_and_odd_scores_have_a_defined_result() {
    let (nan, infinity) = (f32::NAN, f32::INFINITY);
    for (scores, winner) in [
        ([1.0, 3.0, 2.0], "B"),
        ([1.0, 3.0, 3.0], "B"),
        ([0.0, 0.0, 0.0], "A"),
        ([-3.0, -1.0, 0.0], "A"),
        ([nan, -1.0, 0.001], "C"),
        ([nan, nan, nan], "A"),
        ([1.0, infinity, infinity], "B"),
        ([f32::MAX, infinity, -infinity], "A"),
    ] {
        assert_eq!(entered::<Best>(&abc(scores), 0), winner, "{scores:?}");
    }
}

#[test]
fn a_roll_falls_by_weight_and_never_on_a_zero_while_another_is_positive() {
    let (nan, infinity, quarter) = (f32::NAN, f32::INFINITY, 1 << 30);
    for (scores, winners) in [
        ([1.0, 2.0, 1.0], "A A B B C C"),
        ([0.0, 1.0, 0.0], "B B B B B B"),
        ([nan, -1.0, 1e-40], "C C C C C C"),
        ([0.0, nan, -1.0], "A A A B C C"),
        ([infinity, 1.0, infinity], "A A A C C C"),
    ] {
        let rolls = [0, quarter - 1, quarter, 2 * quarter + 1, 3 * quarter, u32::MAX];
        let drawn = rolls.map(|roll| entered::<Drawn>(&abc(scores), roll));
        assert_eq!(drawn.join(" "), winners, "{scores:?}");
    }
}

#[test]
fn only_the_top_rank_is_scored_and_drawn() {
    let (mut fsm, mut script) = (Drawn::default(), Script::new());
    script.ranks = [("A", -9), ("B", -1), ("C", -1)].into();
    script.scores = abc([100.0, 0.0, 1.0]).into();
    fsm.enter(&mut script);
    assert_eq!(script.calls(), "k:A k:B k:C s:B s:C roll ?C +C");
}

#[test]
fn a_nested_region_scores_its_head_times_its_chosen_sub_state() {
    let scores = |a| [("A", a), ("P", 2.0), ("P1", 1.0), ("P2", 3.0)];
    assert_eq!(entered::<Deep>(&scores(5.9), 0), "P P2");
    assert_eq!(entered::<Deep>(&scores(6.0), 0), "A");
}

#[test]
fn an_orthogonal_region_scores_its_head_times_the_mean_of_its_branches() {
    let scores = |a| [("A", a), ("O", 2.0), ("X", 2.0), ("Y", 3.0), ("Y1", 2.0), ("Y2", 99.0)];
    assert_eq!(entered::<Deep>(&scores(7.9), 0), "O X Y Y1");
    assert_eq!(entered::<Deep>(&scores(8.0), 0), "A");
}

#[test]
fn odd_scores_stay_defined_when_they_are_multiplied() {
    assert_eq!(entered::<Deep>(&[("P", -2.0), ("P1", -2.0), ("P2", -2.0)], 0), "A");
    let scores = [("P", f32::INFINITY), ("P1", 0.0), ("P2", f32::NAN), ("Q", 2.0)];
    assert_eq!(entered::<Deep>(&scores, 0), "Q Q1");
}

#[test]
fn each_score_and_roll_is_taken_once_however_often_guards_answer() {
    let (mut fsm, mut script) = (Deep::default(), Script::new());
    (script.scores, script.roll) = ([("Q", 9.0)].into(), u32::MAX);
    script.on_substitute("Q", |guard| guard.schedule::<P2>());
    script.on_substitute("Q2", |guard| guard.schedule::<P1>());
    fsm.enter(&mut script);
    assert_eq!(
        script.calls(),
        "s:A s:P s:P1 s:P2 s:O s:X s:Y s:Y1 s:Q k:Q1 k:Q2 s:Q1 s:Q2 roll ?Q ?Q2 +Q +Q2"
    );
}

#[test]
fn an_active_region_chooses_only_on_request_and_stays_if_the_winner_is_active() {
    let (mut fsm, mut script) = start!(Best, B);
    script.scores = abc([1.0, 2.0, 1.0]).into();
    fsm.update(&mut script);
    fsm.request(Request::ChangeTo, StateId::ROOT).unwrap();
    fsm.apply(&mut script);
    assert_eq!(script.everything(), "u:B t:B s:A s:B s:C");
}

#[test]
fn a_refused_winner_leaves_the_region_as_it_was() {
    let (mut fsm, mut script) = start!(Best, B);
    script.scores = abc([1.0, 2.0, 3.0]).into();
    script.on_substitute("C", |guard| guard.cancel());
    fsm.request(Request::ChangeTo, StateId::ROOT).unwrap();
    fsm.apply(&mut script);
    assert_eq!((script.calls(), active(&fsm)), ("s:A s:B s:C ?C".into(), "B".into()));
}

#[test]
fn requests_impose_their_rule_on_every_region_below_the_target() {
    #[hfsm::machine(context = Script<Any>, randomize)]
    type Any = Composite<R, Utilitarian<P, P1, P2>, Resumable<Q, Q1, Composite<D, D1, D2>>>;

    let (mut fsm, mut script) = start!(Any);
    script.scores = [("P2", 2.0), ("D2", 3.0)].into();
    fsm.utilize::<R>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-P1 -P +Q +D +D2");
    fsm.restart::<R>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-D2 -D -Q +P +P1");
    (script.scores, script.roll) = ([("D1", 99.0)].into(), u32::MAX);
    fsm.randomize::<Q>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-P1 -P +Q +D +D2");
}

#[test]
fn a_request_by_id_needs_its_option() {
    for kind in [Request::Utilize, Request::Randomize] {
        let refused = Kept::default().request(kind, StateId::ROOT);
        assert_eq!(refused, Err(RequestError::NotEnabled(kind)));
    }
}

#[test]
fn enter_knows_where_it_goes_after_guards_looped_on_first_entry() {
    let (mut fsm, mut script) = (Best::default(), Script::new());
    script.on_substitute("A", |guard| guard.change_to::<B>());
    script.on_substitute("B", |guard| guard.change_to::<A>());
    script.on_enter("A", |scope| note((scope.goes_to::<A>(), scope.goes_to::<B>())));
    assert_eq!(flags(fsm.enter(&mut script)), "changed looped");
    assert_eq!(notes(), "(true, false)");
}
