#[hfsm::machine(new = Idle)]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!(Fsm::new(Idle), ());
