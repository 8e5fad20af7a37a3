//! A save meets a later version of its machine.

use heap_counter::Heap;
use hfsm::prelude::*;

use crate::support::{
    A, B, C, Counter, D, Log, O, P, Q, X, Y, Z, active, at, load, mended, refusal, save,
};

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
    Pruned = CompositeRoot<Composite<P, A>, Q>;
    Renamed(formerly(X = "P", Y = "Older", Y = "B")) = CompositeRoot<Composite<X, A, Y>, Q>;
    Headed = CompositeRoot<Q, Composite<P, C, Composite<X, A, B>>>;
    HeadedLanes = OrthogonalRoot<Composite<_, Composite<X, A, B>>, Composite<Y, C, D>>;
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
fn a_renamed_state_is_found_by_any_of_its_former_names() {
    let mut old = at!(Old, B, B);
    old.reenter::<B>();
    let (mut fsm, mut log) = (load::<Renamed>(&save(&old)), Log::default());
    fsm.apply(&mut log);
    assert_eq!((active(&fsm), log.calls()), ("X Y".into(), "?Y -Y2 +Y2".into()));
}

#[test]
fn a_sub_tree_brings_its_former_names() {
    #[hfsm::subtree(formerly(Counter<TAG> = "Old{TAG}"))]
    type Lane<const TAG: u16> = Composite<_, Counter<TAG>>;

    machines! {
        Before(names(A = "Old20", B = "Old21")) = OrthogonalRoot<Composite<_, A>, Composite<_, B>>;
        After = OrthogonalRoot<Lane!(21), Lane!(20)>;
    }
    let mut before = Before::default();
    before.state_mut::<B>().0 = 7;
    assert_eq!(load::<After>(&save(&before)).state::<Counter<21>>().0, 7);
}

#[test]
fn a_removed_state_that_was_inactive_is_no_loss() {
    let mut fsm = load::<Pruned>(&save(&at!(Old, B, Q)));
    fsm.resume::<P>();
    fsm.apply(&mut Log::default());
    assert_eq!(active(&fsm), "P A");
}

#[test]
fn one_that_was_active_is_named_and_a_mended_region_starts_over() {
    let bytes = save(&at!(Old, B));
    assert_eq!(
        refusal::<Pruned>(&bytes),
        "saved states are gone, have moved or have changed kind: `B`"
    );
    let (fsm, changes) = mended::<Pruned>(&bytes);
    assert_eq!(
        (active(&fsm), changes),
        ("P A".into(), vec!["the active states that are gone: `B`".into()])
    );
}

#[test]
fn data_that_may_only_lack_its_former_name_is_not_dropped_in_silence() {
    let bytes = save(&at!(Old, B, Q));
    let message = "the restore would lose the data of `A`, which is gone or lacks its `formerly`";
    assert_eq!((refusal::<Shrunk>(&bytes), mended::<Shrunk>(&bytes).1.len()), (message.into(), 2));
}

#[test]
fn a_head_that_is_put_above_states_takes_their_place() {
    assert_eq!(active(&load::<Headed>(&save(&at!(Old, B)))), "P X B");
    let (mut resumed, mut requested) = (load::<Headed>(&save(&at!(Old, B, Q))), at!(Old, Q));
    resumed.resume::<P>();
    requested.change_to::<B>();
    for mut fsm in [resumed, load(&save(&requested))] {
        fsm.apply(&mut Log::default());
        assert_eq!(active(&fsm), "P X B");
    }
    assert_eq!(active(&load::<HeadedLanes>(&save(&at!(Lanes, B, D)))), "X B Y D");
}

#[test]
fn a_region_may_change_as_long_as_all_that_was_active_can_be() {
    assert_eq!(active(&load::<Rekinded>(&save(&at!(Old, B)))), "P A B");
    assert_eq!(active(&load::<Moved>(&save(&at!(Old, B, Q)))), "Q");
    let bytes = save(&at!(Old, B));
    let message = "the restore would lose the configuration in which `P`, `B` were active together";
    assert_eq!(
        (refusal::<Moved>(&bytes), active(&mended::<Moved>(&bytes).0)),
        (message.into(), "B".into())
    );
    assert!(refusal::<OneLane>(&save(&at!(Lanes, B))).contains("`B`, `C`"));
}

#[test]
fn what_waits_for_a_state_that_is_gone_is_named() {
    let mut old = at!(Optioned, Q);
    old.change_to_with::<B>(1);
    old.plan::<P>().change_to::<A, B>().unwrap();
    assert_eq!(
        refusal::<Pruned>(&save(&old)),
        "the restore would lose the pending request for `B`"
    );
    let changes =
        ["the pending request for `B`", "the payload for `B`", "the step of a plan at `A`, `B`"];
    assert_eq!(mended::<Pruned>(&save(&old)).1, changes);
}

#[test]
fn mending_needs_no_allocator() {
    let Some(heap) = Heap::alone() else { return };
    let (bytes, mut fsm, mut kinds) =
        (save(&at!(Old, B)), Pruned::default(), Vec::with_capacity(1));
    let counted = heap.count(|| {
        fsm.restore_mended_with(&bytes, Restore::Silent, &mut Log::default(), |change| {
            kinds.push(change.kind);
        })
        .unwrap();
    });
    assert_eq!((counted.allocations, kinds), (0, vec![hfsm::ChangeKind::ActiveState]));
}

#[test]
fn names_that_do_not_fit_are_counted() {
    machines! {
        Wordy = OrthogonalRoot<
            Counter<10>, Counter<11>, Counter<12>, Counter<13>, Counter<14>,
            Counter<15>, Counter<16>, Counter<17>, Counter<18>, Counter<19>,
        >;
    }
    assert!(refusal::<Old>(&save(&at!(Wordy, Counter<10>))).ends_with("`Counter<17>` and 2 more"));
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
