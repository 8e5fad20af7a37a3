//! A save meets a later version of its machine.

use hfsm::prelude::*;

use crate::support::{A, B, C, Counter, D, Log, O, P, Q, X, Y, Z, active, at, load, refusal, save};

macro_rules! machines {
    ($($name:ident $(($($option:tt)*))? = $tree:ty;)+) => {$(
        #[hfsm::machine(context = Log, snapshot, $($($option)*)?)]
        type $name = $tree;
    )+};
}

machines! {
    Old = CompositeRoot<Composite<P, A, B>, Q>;
    Grown = CompositeRoot<Z, Composite<Q, X, Y>, Composite<P, C, B, A>>;
    Shrunk = CompositeRoot<Composite<P, C>, Q>;
    Moved = CompositeRoot<Composite<P, A>, B, Q>;
    Rekinded = CompositeRoot<Orthogonal<P, A, B>, Q>;
    Lanes = OrthogonalRoot<Composite<_, A, B>, Composite<_, C, D>>;
    MoreLanes = OrthogonalRoot<Composite<_, X, Y>, Composite<_, D, C>, Composite<_, O, B, A>>;
    OneLane = OrthogonalRoot<Composite<_, A, B, C, D, X>>;
    Optioned(payloads(B: u8), plans(P: 1), utilize) = CompositeRoot<Composite<P, A, B>, Q>;
    Planned(plans(P: 6), utilize, randomize) = CompositeRoot<Composite<P, A, B>, Q>;
    Unscored(plans(P: 6)) = CompositeRoot<Composite<P, A, B>, Q>;
    Retyped(payloads(B: [u8; 2])) = CompositeRoot<Composite<P, A, B>, Q>;
}

#[test]
fn added_and_reordered_states_are_found_by_name() {
    let mut fsm: Grown = load(&save(&at!(Old, B, B, Q)));
    assert_eq!((active(&fsm).as_str(), fsm.state::<B>().0), ("Q X", 2));
    fsm.resume::<P>();
    fsm.apply(&mut Log::default());
    assert_eq!(active(&fsm), "P B");
}

#[test]
fn an_added_state_keeps_its_data() {
    let (mut fsm, mut log) = (at!(Grown, Z, X, X, C), Log::default());
    fsm.restore(&save(&at!(Old, Q)), Restore::WithCallbacks, &mut log).unwrap();
    assert_eq!(log.calls(), "-C1 -P1 +Q1 +X2");
}

#[test]
fn a_pending_request_finds_its_target() {
    let mut old = at!(Old, Q);
    old.change_to::<B>();
    let mut fsm: Grown = load(&save(&old));
    fsm.apply(&mut Log::default());
    assert_eq!(active(&fsm), "P B");
}

#[test]
fn regions_with_no_head_are_known_by_their_states() {
    assert_eq!(active(&load::<MoreLanes>(&save(&at!(Lanes, B)))), "X C B");
}

#[test]
fn any_other_change_is_refused_with_the_names() {
    let names = |message: String| message.split_once(": ").unwrap().1.to_owned();
    let bytes = save(&at!(Old, B));
    assert_eq!(
        refusal::<Shrunk>(&bytes),
        "saved states are gone, have moved or have changed kind: `A`, `B`"
    );
    assert_eq!(names(refusal::<Moved>(&bytes)), "`B`");
    assert_eq!(names(refusal::<Rekinded>(&bytes)), "`P`");
    assert_eq!(names(refusal::<Old>(&save(&Grown::default()))), "`Z`, `X`, `Y`, `C`");
    assert_eq!(names(refusal::<OneLane>(&save(&Lanes::default()))), "`C`, `D`");
}

#[test]
fn names_that_do_not_fit_are_counted() {
    machines! {
        Wordy = CompositeRoot<
            Counter<10>, Counter<11>, Counter<12>, Counter<13>, Counter<14>,
            Counter<15>, Counter<16>, Counter<17>, Counter<18>, Counter<19>,
        >;
    }
    assert!(refusal::<Old>(&save(&Wordy::default())).ends_with("`Counter<17>` and 2 more"));
}

#[test]
fn a_state_with_other_data_is_named() {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Q(u32, u32);
    impl<M: Machine> State<M, Log> for Q {}
    machines! { Fields = CompositeRoot<Composite<P, A, B>, Q>; }

    let message = "the saved data of `Q` does not fit its present type";
    assert_eq!(refusal::<Fields>(&save(&Old::default())), message);
    assert_eq!(refusal::<Old>(&save(&Fields::default())), message);
}

#[test]
fn what_needs_a_missing_option_is_named() {
    let saved = |prepare: fn(&mut Optioned)| {
        let mut fsm = Optioned::default();
        prepare(&mut fsm);
        save(&fsm)
    };
    let lacks = |option, state| {
        format!("the machine's option `{option}` does not allow what is saved for `{state}`")
    };
    let payload = saved(|fsm| fsm.change_to_with::<B>(1));
    assert_eq!(refusal::<Old>(&payload), lacks("payloads", "B"));
    assert_eq!(refusal::<Retyped>(&payload), "the saved data of `B` does not fit its present type");
    assert_eq!(refusal::<Old>(&saved(Requests::utilize::<P>)), lacks("utilize", "P"));
    let plan = saved(|fsm| assert!(fsm.plan::<P>().change_to::<A, B>().is_ok()));
    assert_eq!(refusal::<Old>(&plan), lacks("plans", "P"));
    let plan = saved(|fsm| assert!(fsm.plan::<P>().utilize::<A, P>().is_ok()));
    assert_eq!(refusal::<Unscored>(&plan), lacks("utilize", "P"));
}

#[test]
fn a_plan_keeps_each_kind_of_step() -> Result<(), hfsm::PlanFull> {
    let mut fsm = Planned::default();
    fsm.plan::<P>().change_to::<A, B>()?.reenter::<A, A>()?.resume::<B, P>()?;
    fsm.plan::<P>().restart::<B, P>()?.utilize::<A, P>()?.randomize::<B, P>()?;
    let mut copy: Planned = load(&save(&fsm));
    assert_eq!(copy.plan::<P>().len(), 6);
    assert!(copy.plan::<P>().steps().eq(fsm.plan::<P>().steps()));
    Ok(())
}
