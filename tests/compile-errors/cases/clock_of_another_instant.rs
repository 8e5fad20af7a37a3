use hfsm::prelude::*;

#[hfsm::machine(context = Player)]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default, Mixins)]
struct Running(#[mixin] Timed<u32>);
impl State<Fsm> for Running {}

compile_errors::clock!(Player: f32);
compile_errors::program!(Fsm::default(), Player);
