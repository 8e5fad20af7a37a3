#[hfsm::machine(event = std::fs::File, defer = 1)]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
