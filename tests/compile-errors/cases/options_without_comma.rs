#[hfsm::machine(context = u32 event = char)]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!(Fsm::default(), u32);
