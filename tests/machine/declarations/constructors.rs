//! Building a machine, and reaching its states' data.

use std::sync::Mutex;

use hfsm::prelude::*;

use crate::support::active;

#[derive(Default)]
struct Idle;

/// Has no `Default`.
struct Counter<const TAG: u8>(u32);

impl<M: Machine> State<M, ()> for Idle {}

impl<M: Machine, const TAG: u8> State<M, ()> for Counter<TAG> {
    fn enter(&mut self, _: &mut Scope<M>, (): &mut ()) {
        self.0 += 1;
    }
}

#[hfsm::machine(new(Counter<1>, Counter<0>))]
type Fsm = CompositeRoot<Counter<0>, Idle, Counter<1>>;

#[test]
fn new_takes_states_in_the_order_listed() {
    let fsm = Fsm::new(Counter(10), Counter(20));
    assert_eq!((fsm.state::<Counter<1>>().0, fsm.state::<Counter<0>>().0), (10, 20));
}

#[test]
fn a_states_data_is_not_reset_on_entry() {
    let mut fsm = Fsm::new(Counter(0), Counter(0));
    fsm.state_mut::<Counter<0>>().0 = 40;
    fsm.enter(&mut ());
    fsm.reenter::<Counter<0>>();
    fsm.apply(&mut ());
    assert_eq!(fsm.state::<Counter<0>>().0, 42);
}

#[test]
fn const_new_builds_a_static() {
    #[hfsm::machine(const_new(Counter<0>))]
    type Fixed = CompositeRoot<Counter<0>, Idle, Tagged<3>>;

    struct Tagged<const TAG: u8>;

    impl State<Fixed> for Tagged<3> {}

    static FSM: Mutex<Fixed> = Mutex::new(Fixed::new(Counter(6)));

    let mut fsm = FSM.lock().unwrap();
    fsm.enter(&mut ());
    assert_eq!(fsm.state::<Counter<0>>().0, 7);
}

#[test]
fn const_new_needs_no_list_for_unit_states() {
    #[hfsm::machine(const_new)]
    type Bare = CompositeRoot<Idle>;

    let mut fsm = const { Bare::new() };
    fsm.enter(&mut ());
    assert_eq!(active(&fsm), "Idle");
}
