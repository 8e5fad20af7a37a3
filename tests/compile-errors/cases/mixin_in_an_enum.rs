use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default, Mixins)]
enum Running {
    #[default]
    Slowly,
    Fast(#[mixin] Tracked),
}

impl State<Fsm> for Running {}

compile_errors::program!();
