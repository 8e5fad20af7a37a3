#[hfsm::machine]
type Fsm = CompositeRoot<Composite<Walking, Idle>, Composite<Running, Idle>>;

compile_errors::states!(Running);
compile_errors::program!();
