//! The shapes and places in which a machine can be declared.

use std::hash::{BuildHasher, RandomState};

use shared_states::{Done, Wait};

use crate::support::*;

#[test]
fn the_first_argument_of_a_composite_is_its_head() {
    #[hfsm::machine(context = Script<Fsm>)]
    type Fsm = hfsm::Composite<A, B>;

    let (mut fsm, mut script) = (Fsm::default(), Script::new());
    script.on_transition("A", |control| control.change_to::<B>());
    fsm.update(&mut script);
    assert_eq!(script.calls(), "?A ?B +A +B u:A t:A u:B");
}

#[test]
fn headless_regions_are_distinct() {
    #[hfsm::machine(context = Script<Fsm>)]
    type Fsm = CompositeRoot<Composite<_, P1, P2>, Composite<_, Q1, Q2>>;

    let (mut fsm, mut script) = start!(Fsm, P2);
    fsm.change_to::<Q1>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?Q1 -P2 +Q1");
    assert!(fsm.is_resumable::<P2>() && !fsm.is_resumable::<Q2>());
}

#[test]
fn a_tag_lets_one_state_serve_in_two_places() {
    #[hfsm::machine(context = Script<Fsm>)]
    type Fsm = CompositeRoot<Composite<P, Probe<100>>, Composite<Q, Probe<101>>>;

    let (mut fsm, mut script) = start!(Fsm);
    fsm.change_to::<Probe<101>>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-Probe<100> -P +Q +Probe<101>");
}

#[hfsm::machine]
type Hero = CompositeRoot<ground::Idle, air::Idle>;

mod ground {
    #[derive(Default)]
    pub struct Idle;
}

mod air {
    use hfsm::prelude::*;

    #[derive(Default)]
    pub struct Idle;

    impl State<super::Hero> for Idle {}
}

impl State<Hero> for ground::Idle {
    fn transition(&mut self, control: &mut Control<Hero>, (): &mut ()) {
        control.change_to::<air::Idle>();
    }
}

#[test]
fn instances_are_independent_and_states_are_named_by_their_paths() {
    #[derive(Default)]
    struct Owner {
        fsm: Hero,
    }

    let [mut first, mut second] = [Owner::default(), Owner::default()];
    first.fsm.update(&mut ());
    second.fsm.enter(&mut ());
    assert_eq!([active(&first.fsm), active(&second.fsm)], ["air::Idle", "ground::Idle"]);
}

#[test]
fn states_can_come_from_another_crate() {
    #[hfsm::machine]
    type Fsm = CompositeRoot<Wait<2, Done>, shared_states::Done>;

    let mut fsm = Fsm::default();
    fsm.update(&mut ());
    assert_eq!(active(&fsm), "Wait<2, Done>");
    fsm.update(&mut ());
    assert_eq!(active(&fsm), "shared_states::Done");
}

#[test]
fn a_public_machine_can_keep_its_states_private() {
    let mut fsm = shared_states::Lamp::default();
    fsm.react(&shared_states::Press, &mut ());
    assert_eq!(active(&fsm), "On");
}

#[test]
fn macros_can_declare_machines() {
    macro_rules! declare {
($visibility:vis $name:ident($context:ty) = $tree:ty) => {
#[hfsm::machine(context = $context)]
$visibility type $name = $tree;
};
($name:ident: $($state:ty),+) => {
declare!($name(Script<$name>) = CompositeRoot<$($state),+>);
};
}
    declare!(Fsm: A, Composite<P, P1>);

    let (mut fsm, mut script) = start!(Fsm);
    fsm.change_to::<P>();
    fsm.apply(&mut script);
    assert_eq!(script.calls(), "?P ?P1 -A +P +P1");
}

#[test]
fn derives_pass_through() {
    #[hfsm::machine(context = Script<Fsm>)]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    type Fsm = CompositeRoot<A, B>;

    let (mut fsm, mut script) = start!(Fsm);
    let mut copy = fsm;
    let hasher = RandomState::new();
    assert_eq!((copy, hasher.hash_one(copy)), (fsm, hasher.hash_one(fsm)));
    fsm.change_to::<B>();
    assert_ne!(copy, fsm);
    fsm.apply(&mut script);
    copy.update(&mut script);
    assert_eq!(script.calls(), "?B -A +B u:A t:A");
    assert!(format!("{fsm:?}").starts_with("Fsm"));
}
