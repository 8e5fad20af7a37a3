#[hfsm::machine(event = u8, transitions { A { 0 => external resume B } })]
type Fsm = CompositeRoot<Composite<A, B>, C>;

compile_errors::states!(A, B, C);

fn main() {}
