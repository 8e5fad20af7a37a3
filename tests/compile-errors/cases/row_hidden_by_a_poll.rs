#[hfsm::machine(event = u8, transitions { A { => B, if true => B } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
