#[hfsm::machine(context = Vec<u8>, event = u8, transitions { A { 0 => B then cx.pussh(1) } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
