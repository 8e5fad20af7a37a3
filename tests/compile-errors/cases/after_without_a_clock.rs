#[hfsm::machine(event = u8, transitions { A { after(5) => B } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
