#[hfsm::machine]
type Fsm = CompositeRoot<Idle, OrthogonalRoot<Walking, Running>>;

compile_errors::states!(Running);
compile_errors::program!();
