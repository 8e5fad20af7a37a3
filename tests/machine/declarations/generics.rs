//! Machines with parameters, and states for any machine.

use hfsm::prelude::*;
use shared_states::{Done, Wait};

use crate::support::active;

trait Pin {
    fn set(&mut self, high: bool);
}

impl Pin for &mut Vec<bool> {
    fn set(&mut self, high: bool) {
        self.push(high);
    }
}

struct Lit<P>(P);

impl<M: Machine, C, P: Pin> State<M, C> for Lit<P> {
    fn enter(&mut self, _: &mut Scope<M>, _: &mut C) {
        self.0.set(true);
    }
    fn leave(&mut self, _: &mut Scope<M>, _: &mut C) {
        self.0.set(false);
    }
}

#[test]
fn type_and_const_parameters_reach_the_states() {
    #[hfsm::machine(new(Lit<P>))]
    type Delay<P: Pin, const N: u32> = CompositeRoot<Wait<N, Lit<P>>, Lit<P>>;

    let mut levels = Vec::new();
    let mut fsm = Delay::<_, 3>::new(Lit(&mut levels));
    let changes = [(); 4].map(|()| fsm.update(&mut ()).changed());
    assert_eq!(changes, [true, false, true, false]);
    assert_eq!(active(&fsm), "Lit<P>");
    fsm.leave(&mut ());
    assert_eq!(levels, [true, false]);
}

#[test]
fn a_where_clause_can_stand_before_or_after_the_tree() {
    #[hfsm::machine(new(Lit<P>))]
    type Before<P>
    where
        P: Pin,
    = CompositeRoot<Lit<P>>;

    #[hfsm::machine(const_new(Lit<P>))]
    type After<P>
        = CompositeRoot<Lit<P>>
    where
        P: Pin;

    let mut levels = Vec::new();
    Before::new(Lit(&mut levels)).enter(&mut ());
    After::new(Lit(&mut levels)).enter(&mut ());
    assert_eq!(levels, [true, true]);
}

#[test]
fn a_state_can_borrow_for_a_lifetime_of_the_machine() {
    #[hfsm::machine(new(Lit<&'a mut Vec<bool>>), event = str)]
    type Fsm<'a> = CompositeRoot<Done, Lit<&'a mut Vec<bool>>>;

    let mut levels = Vec::new();
    let mut fsm = Fsm::new(Lit(&mut levels));
    fsm.change_to::<Lit<&mut Vec<bool>>>();
    fsm.react("go", &mut ());
    assert_eq!(levels, [true]);
}

#[test]
fn the_context_and_the_event_can_be_parameters() {
    #[hfsm::machine(context = Vec<T>, event = T)]
    #[derive(Clone)]
    type Fsm<T: Clone = char> = CompositeRoot<Collect>;

    #[derive(Clone, Default)]
    struct Collect;

    impl<T: Clone> State<Fsm<T>> for Collect {
        fn react(&mut self, event: &T, _: &mut Control<Fsm<T>>, seen: &mut Vec<T>) {
            seen.push(event.clone());
        }
    }

    let (fsm, mut seen) = (<Fsm>::default(), Vec::new());
    fsm.clone().react(&'x', &mut seen);
    assert_eq!(seen, ['x']);
}

#[test]
fn a_generic_context_can_borrow() {
    struct Board<'a, P>(&'a mut P);

    #[hfsm::machine(context = Board<'_, P>)]
    type Fsm<P: Pin> = CompositeRoot<Raise>;

    #[derive(Default)]
    struct Raise;

    impl<P: Pin> State<Fsm<P>, Board<'_, P>> for Raise {
        fn update(&mut self, _: &mut Scope<Fsm<P>>, board: &mut Board<'_, P>) {
            board.0.set(true);
        }
    }

    let mut levels = Vec::new();
    Fsm::default().update(&mut Board(&mut &mut levels));
    assert_eq!(levels, [true]);
}
