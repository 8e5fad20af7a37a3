#[hfsm::machine(context)]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!(Fsm::default(), u32);
