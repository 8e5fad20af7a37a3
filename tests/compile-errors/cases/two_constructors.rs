#[hfsm::machine(new(Idle), const_new(Walking))]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!(Fsm::new(Idle), ());
