use hfsm::prelude::*;

#[hfsm::machine(scoped(A), event = u8, transitions { A { 0 => B then state.0 += 1 } })]
type Fsm = CompositeRoot<A, B>;

#[derive(Default)]
struct A(u8);
impl State<Fsm> for A {}

compile_errors::states!(B);

fn main() {}
