#[hfsm::machine("u32")]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!();
