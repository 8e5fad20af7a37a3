use hfsm::prelude::*;

#[hfsm::machine(scoped(A), event = u8, transitions { B { n => A(*n) } })]
type Fsm = CompositeRoot<Composite<A, B>, C>;

#[derive(Default)]
struct A(u8);
impl State<Fsm> for A {}

compile_errors::states!(B, C);

fn main() {}
