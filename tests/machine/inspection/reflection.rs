//! Ids, names, the tree and how a machine is shown.

use std::any::type_name;

use hfsm::{Request, RequestError, StateId, StateInfo, Tree};
use static_assertions::const_assert;

use crate::support::*;

#[test]
fn ids_follow_the_declaration() {
    let ids = [Nested::id_of::<R>(), Nested::id_of::<P>(), Nested::id_of::<Q2>()];
    assert_eq!(ids.map(StateId::index), [0, 2, 10]);
    assert_eq!(<Flat as Has<A>>::ID, StateId::new(1));
}

#[test]
fn names_lead_to_ids_and_back() {
    let state = Nested::TREE.find("D2").unwrap();
    assert_eq!(state.id(), Nested::id_of::<D2>());
    assert_eq!(format!("{state:>3}|{state:?}"), " D2|D2");
    assert!(Split::TREE.find("d2").is_none() && Split::TREE.find("_").is_none());
}

#[test]
fn the_tree_tells_kinds_parents_and_children() {
    let describe = |state: StateInfo| {
        let children: Vec<_> = state.children().collect();
        format!("{state} {:?} {:?} {children:?}", state.kind(), state.parent())
    };
    let rows: Vec<_> = Split::TREE.iter().take(4).map(describe).collect();
    assert_eq!(
        rows,
        [
            "Split Composite None [A, O, B]",
            "A Leaf Some(Split) []",
            "O Orthogonal Some(Split) [X, Y]",
            "X Composite Some(O) [X1, X2]"
        ]
    );
}

#[test]
fn the_tree_can_be_read_in_constants() {
    const TREE: Tree = Split::TREE;
    const X_INFO: StateInfo = TREE.get(<Split as Has<X>>::ID).unwrap();
    const NAMES: [&str; 3] = [TREE.name(), X_INFO.name(), X_INFO.parent().unwrap().name()];
    const_assert!(TREE.id_count() == 10 && TREE.root().is_headless());
    const_assert!(
        X_INFO.contains(<Split as Has<X2>>::ID) && !X_INFO.contains(<Split as Has<Y>>::ID)
    );
    assert_eq!(NAMES, ["Split", "X", "O"]);
}

#[test]
fn every_kind_of_request_works_by_id() {
    let cases = [
        (Request::ChangeTo, "-A +P +P1"),
        (Request::Reenter, "-A +P +P1"),
        (Request::Resume, "-A +P +D +D2"),
        (Request::ResumeShallow, "-A +P +D +D1"),
        (Request::Schedule, ""),
    ];
    for (kind, moves) in cases {
        let (mut fsm, mut script) = start!(Nested, D2, A);
        assert_eq!(fsm.request(kind, Nested::id_of::<P>()), Ok(()));
        fsm.apply(&mut script);
        assert_eq!(script.moves(), moves, "{kind:?}");
        assert_eq!(fsm.is_resumable::<P>(), kind == Request::Schedule);
    }
}

#[test]
fn states_and_guards_can_request_by_id() {
    let (mut fsm, mut script) = start!(Flat);
    script
        .on_transition("A", |control| control.request(Request::ChangeTo, StateId::new(2)).unwrap());
    script.on_substitute("B", |guard| guard.request(Request::Reenter, StateId::new(1)).unwrap());
    fsm.update(&mut script);
    assert_eq!(script.calls(), "u:A t:A ?B ?A -A +A");
}

#[test]
fn a_wrong_id_is_an_error_and_changes_nothing() {
    let (mut fsm, mut script) = start!(Flat);
    fsm.change_to::<B>();
    for id in [4, u16::MAX].map(StateId::new) {
        assert_eq!(fsm.request(Request::ChangeTo, id), Err(RequestError::NoSuchState(id)));
        assert!(!fsm.is_active_id(id) && !fsm.is_resumable_id(id) && Flat::TREE.get(id).is_none());
    }
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?B -A +B");
}

#[test]
fn a_wrong_id_does_not_stop_an_event() {
    let (mut fsm, mut script) = start!(Nested);
    script.on_react("A", |control| {
        let error = control.request(Request::Resume, StateId::new(99)).unwrap_err();
        assert_eq!(error.to_string(), "the machine has no state with id 99");
    });
    assert_eq!(flags(fsm.react(&(), &mut script)), "");
    assert_eq!(script.calls(), "r:A r:R");
}

#[test]
fn the_root_cannot_be_scheduled_by_id() {
    let error = Nested::default().request(Request::Schedule, StateId::ROOT).unwrap_err();
    assert_eq!(error, RequestError::CannotSchedule(StateId::ROOT));
    assert_eq!(error.to_string(), "state 0 cannot be scheduled: no composite is above it");
}

#[test]
fn display_draws_the_tree_with_the_active_states_marked() {
    let (fsm, _) = start!(Split, X2);
    let lines = [
        "[x] Split",
        "  [ ] A",
        "  [x] O (orthogonal)",
        "    [x] X",
        "      [ ] X1",
        "      [x] X2",
        "    [x] Y",
        "      [x] Y1",
        "      [ ] Y2",
        "  [ ] B",
    ];
    assert_eq!(fsm.to_string(), lines.join("\n"));
    assert_eq!(Flat::default().to_string(), "[ ] Flat\n  [ ] A\n  [ ] B\n  [ ] C");
}

#[test]
fn type_names_do_not_spell_out_the_tree() {
    assert_eq!(type_name::<Nested>(), "machine::support::trees::Nested");
    let handle = type_name::<Control<Nested>>();
    assert!(handle.len() < 70, "{handle}");
}
