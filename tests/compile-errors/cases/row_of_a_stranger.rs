#[hfsm::machine(event = u8, transitions { Z { 0 => B } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
