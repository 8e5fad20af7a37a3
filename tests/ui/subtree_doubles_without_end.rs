use hfsm::prelude::*;

#[hfsm::subtree]
type Twice<T> = Composite<_, T, T>;

#[hfsm::machine]
type Fsm = Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Twice!(Idle))))))))))))))))))))));

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Hunt;

#[derive(Default)]
struct Chase;

impl State<Fsm> for Idle {}

impl State<Fsm> for Hunt {}

impl State<Fsm> for Chase {}

fn main() {
    Fsm::default().update(&mut ());
}
