#[hfsm::machine(event = u8, transitions { A { 0 if 1 => B } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
