#[hfsm::machine(event = u8, transitions { A { 0 => resume force B } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
