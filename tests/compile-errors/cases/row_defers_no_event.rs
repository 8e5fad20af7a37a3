#[hfsm::machine(defer = 1, event = u8, transitions { A { if true => defer } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
