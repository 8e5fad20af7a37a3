use hfsm::prelude::*;

#[hfsm::machine(context = Player)]
type Fsm = CompositeRoot<Idle, Walking, Running>;

struct Flying;

#[derive(Mixins)]
struct Running(#[mixin] Timeout<f32, Flying>);
impl Default for Running {
    fn default() -> Self {
        Self(Timeout::after(1.0))
    }
}

impl State<Fsm> for Running {}

compile_errors::clock!(Player: f32);
compile_errors::program!(Fsm::default(), Player);
