#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composite<Walking>, Idle>;

compile_errors::program!();
