#[hfsm::machine(max_substitutions = LIMIT)]
type Fsm = CompositeRoot<Idle, Walking>;

const LIMIT: u32 = 8;

compile_errors::program!();
