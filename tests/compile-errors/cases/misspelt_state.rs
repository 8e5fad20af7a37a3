#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Runing>;

compile_errors::states!(Running);
compile_errors::program!();
