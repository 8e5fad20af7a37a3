#[hfsm::machine(new(Flying))]
type Fsm = CompositeRoot<Idle, Walking>;

struct Flying;

compile_errors::program!(Fsm::new(Flying), ());
