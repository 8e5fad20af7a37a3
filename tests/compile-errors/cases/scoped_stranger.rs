#[hfsm::machine(scoped(Z))]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
