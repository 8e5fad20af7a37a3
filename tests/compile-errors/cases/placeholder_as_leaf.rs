#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, _>;

compile_errors::program!();
