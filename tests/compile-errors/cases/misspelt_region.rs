#[hfsm::machine]
type Fsm = CompositRoot<Idle, Walking>;

compile_errors::program!();
