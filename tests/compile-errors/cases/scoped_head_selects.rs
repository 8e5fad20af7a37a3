#[hfsm::machine(scoped(A))]
type Fsm = Selectable<A, B>;

compile_errors::states!(A, B);

fn main() {}
