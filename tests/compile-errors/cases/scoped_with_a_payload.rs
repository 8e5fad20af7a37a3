#[hfsm::machine(scoped(B), payloads(B: u8))]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
