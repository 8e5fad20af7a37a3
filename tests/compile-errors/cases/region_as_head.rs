#[hfsm::machine]
type Fsm = Composite<Composite<Idle, Walking>, Running>;

compile_errors::states!(Running);
compile_errors::program!();
