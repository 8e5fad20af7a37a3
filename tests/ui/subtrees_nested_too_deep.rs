use hfsm::prelude::*;

#[hfsm::subtree]
type Once<T> = Composite<_, T>;

#[hfsm::machine]
type Fsm = Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Once!(Idle)))))))))))))))))))))))))))))))));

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
