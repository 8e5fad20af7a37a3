use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default, Mixins)]
#[mixin]
struct Running {
    counts: Tracked,
}

impl State<Fsm> for Running {}

compile_errors::program!();
