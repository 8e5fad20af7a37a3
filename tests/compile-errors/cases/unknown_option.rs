#[hfsm::machine(contxt = u32)]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!(Fsm::default(), u32);
