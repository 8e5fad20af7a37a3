#[hfsm::machine(event = u8, transitions { A { 0 => raise(1) } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
