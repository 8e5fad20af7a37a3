#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, self::Idle>;

compile_errors::program!();
