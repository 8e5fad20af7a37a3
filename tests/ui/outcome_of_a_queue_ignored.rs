#![deny(unused_must_use)]

#[hfsm::machine(queue = 1)]
type Fsm = CompositeRoot<Idle>;

#[derive(Default)]
struct Idle;
impl hfsm::State<Fsm> for Idle {}

fn main() {
    Fsm::default().update(&mut ());
}
