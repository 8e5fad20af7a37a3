#[hfsm::machine(event = u8, transitions { B { 0 => resume A } })]
type Fsm = CompositeRoot<Composite<A, B>, C>;

compile_errors::states!(A, B, C);

fn main() {}
