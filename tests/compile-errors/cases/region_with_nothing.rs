#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Orthogonal<_>>;

compile_errors::program!();
