use hfsm::prelude::*;

#[hfsm::machine]
#[derive(Clone)]
type Fsm = CompositeRoot<Walking>;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Walking {}

fn main() {
    Fsm::default().update(&mut ());
}
