#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, 3>;

compile_errors::program!();
