#[hfsm::machine]
type Fsm = Walking;

compile_errors::program!();
