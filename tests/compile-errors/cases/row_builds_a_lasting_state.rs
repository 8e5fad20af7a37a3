use hfsm::prelude::*;

#[hfsm::machine(event = u8, transitions { A { n => B(*n) } })]
type Fsm = CompositeRoot<A, B>;

#[derive(Default)]
struct B(u8);
impl State<Fsm> for B {}

compile_errors::states!(A);

fn main() {}
