use hfsm::prelude::*;

#[hfsm::machine(scoped(B), event = u8, transitions { A { 0 => B } })]
type Fsm = CompositeRoot<A, B>;

struct B(std::fs::File);
impl State<Fsm> for B {}

compile_errors::states!(A);

fn main() {}
