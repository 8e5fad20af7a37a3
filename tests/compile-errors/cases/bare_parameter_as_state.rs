use hfsm::prelude::*;

#[hfsm::machine]
type Fsm<S> = CompositeRoot<S>;

#[derive(Default)]
struct Idle;
impl State<Fsm<Idle>> for Idle {}

fn main() {
    Fsm::<Idle>::default().update(&mut ());
}
