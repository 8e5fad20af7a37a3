#[hfsm::machine(new(Idle, Idle))]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!(Fsm::new(Idle), ());
