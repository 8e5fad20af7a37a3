use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default, Mixins)]
struct Running {
    #[mixin]
    #[mixin]
    field: Tracked,
}

impl State<Fsm> for Running {}

compile_errors::program!();
