#![deny(unused_must_use)]

#[hfsm::machine(queue = 1)]
type Fsm = CompositeRoot<Idle>;

compile_errors::states!(Idle);

fn main() {
    Fsm::default().update(&mut ());
}
