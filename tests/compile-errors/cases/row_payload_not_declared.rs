#[hfsm::machine(event = u8, transitions { A { n => B with *n } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
