#[hfsm::machine(formerly(A = "Old", B = "Old"))]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
