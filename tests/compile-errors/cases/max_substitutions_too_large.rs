#[hfsm::machine(max_substitutions = 2_000_000)]
type Fsm = CompositeRoot<Idle, Walking>;

compile_errors::program!();
