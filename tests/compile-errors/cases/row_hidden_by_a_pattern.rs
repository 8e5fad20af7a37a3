#[hfsm::machine(event = u8, transitions { A { 0..9 => B, 3 => A } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
