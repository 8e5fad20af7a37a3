#[hfsm::machine(names(A = "B"))]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
