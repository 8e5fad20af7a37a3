#[hfsm::machine(event = u8, event = char)]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!();
