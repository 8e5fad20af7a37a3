//! Regions that are declared once and used often.

use shared_states::{Done, Wait, parts};

use crate::support::*;

#[hfsm::subtree]
type Pair = Composite<P, P1, P2>;

mod guns {
    use hfsm::prelude::*;

    #[hfsm::subtree]
    pub type Gun<const SIDE: u8 = 0> = Composite<
        _,
        crate::declarations::subtrees::guns::Idle<SIDE>,
        crate::declarations::subtrees::guns::Firing<SIDE>,
    >;

    #[derive(Default)]
    pub struct Idle<const SIDE: u8>;
    #[derive(Default)]
    pub struct Firing<const SIDE: u8>;

    impl<M: Machine, C, const SIDE: u8> State<M, C> for Idle<SIDE> {}
    impl<M: Machine, C, const SIDE: u8> State<M, C> for Firing<SIDE> {}
}

fn names<M: Machine>() -> String {
    M::TREE.iter().map(|state| state.name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_sub_tree_serves_several_machines_and_can_be_a_whole_one() {
    #[hfsm::machine(context = Script<Part>)]
    type Part = CompositeRoot<A, Pair!()>;
    #[hfsm::machine(context = Script<Whole>)]
    type Whole = Pair!();

    let (mut fsm, mut script) = start!(Part);
    fsm.change_to::<P2>();
    fsm.apply(&mut script);
    assert_eq!(script.moves(), "-A +P +P2");
    assert_eq!(active(&start!(Whole).0), "P P1");
}

#[test]
fn a_sub_tree_from_another_module_stands_under_two_parents_each_with_its_history() {
    use guns::{Firing, Gun};

    #[hfsm::machine(context = Script<Fsm>, payloads(Firing<1>: u8))]
    type Fsm = CompositeRoot<Composite<A, guns::Gun!()>, Composite<B, Gun!(1)>>;

    let (mut fsm, mut script) = start!(Fsm);
    fsm.change_to_with::<Firing<1>>(3);
    fsm.apply(&mut script);
    fsm.resume::<A>();
    fsm.apply(&mut script);
    assert!(fsm.is_active::<guns::Idle<0>>() && fsm.is_resumable::<Firing<1>>());
}

#[test]
fn a_sub_tree_from_another_crate_can_hold_one_and_its_states_can_be_listed() {
    #[hfsm::machine(const_new(Wait<2, Done>))]
    type Fsm = CompositeRoot<parts::Bomb!(), Plain<0>>;

    assert_eq!(names::<Fsm>(), "Fsm _ _ crate::Wait<2, crate::Done> crate::Done Plain<0>");
    let mut fsm = Fsm::new(Wait::default());
    fsm.update(&mut ());
    fsm.update(&mut ());
    assert!(fsm.is_active::<Done>());
}

#[test]
fn arguments_can_be_regions_sub_trees_and_parameters_of_the_machine() {
    #[derive(Default)]
    struct Text<'t>(&'t str);
    impl<M: Machine, C> State<M, C> for Text<'_> {}

    #[hfsm::subtree]
    type Either<'a, Left, Right> = Composite<Text<'a>, Left, Right>;
    #[hfsm::machine(context = Script<Fsm<'t, N>>)]
    type Fsm<'t, const N: u16> = Either!('t, Pair!(), Orthogonal<O, Plain<N>>);

    assert_eq!(names::<Fsm<4>>(), "Text<'t> P P1 P2 O Plain<N>");
    assert_eq!(Fsm::<4>::default().state::<Text>().0, "");
}

#[test]
fn uses_do_not_count_against_the_compilers_recursion_limit() {
    #[hfsm::subtree]
    type One<const N: u16> = Composite<_, Plain<N>>;

    macro_rules! machine {
        ($($tens:literal)*) => {
            #[hfsm::machine]
            type Fsm = CompositeRoot<$(One!($tens), One!({ $tens + 100 }), One!({ $tens + 200 })),*>;
        };
    }
    machine!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);
    assert_eq!(Fsm::TREE.id_count(), 1 + 72 * 2);
}
