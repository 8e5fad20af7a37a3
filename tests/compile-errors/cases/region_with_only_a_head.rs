#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composite<Walking>>;

compile_errors::program!();
