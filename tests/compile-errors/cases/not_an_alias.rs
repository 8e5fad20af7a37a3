#[hfsm::machine]
struct Fsm(CompositeRoot<Idle, Walking>);

compile_errors::program!();
