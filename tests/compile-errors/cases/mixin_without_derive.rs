use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default)]
struct Running(#[mixin] Tracked);
impl State<Fsm> for Running {}

compile_errors::program!();
