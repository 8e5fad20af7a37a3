use hfsm::prelude::*;

#[hfsm::machine(scoped(B))]
type Fsm = CompositeRoot<B, A>;

struct B(std::fs::File);
impl State<Fsm> for B {}

compile_errors::states!(A);

fn main() {}
