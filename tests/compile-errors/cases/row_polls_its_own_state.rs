#[hfsm::machine(event = u8, transitions { A { if true => A } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
