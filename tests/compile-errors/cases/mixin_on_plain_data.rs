use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default, Mixins)]
struct Running(#[mixin] u32);
impl State<Fsm> for Running {}

compile_errors::program!();
