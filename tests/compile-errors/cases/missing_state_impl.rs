#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default)]
struct Running;

compile_errors::program!();
