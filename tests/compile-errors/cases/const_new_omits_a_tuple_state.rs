use hfsm::prelude::*;

#[hfsm::machine(const_new)]
type Fsm = CompositeRoot<Idle, Walking, Running>;

struct Running(u32);
impl State<Fsm> for Running {}

compile_errors::program!(Fsm::new(), ());
