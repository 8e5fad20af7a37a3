use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

struct Running {
    speed: u32,
}

impl State<Fsm> for Running {}

compile_errors::program!();
