#[hfsm::machine(names(A))]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
