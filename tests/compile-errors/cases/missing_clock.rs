use hfsm::prelude::*;

#[hfsm::machine(context = Player)]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default)]
struct Player;

#[derive(Default, Mixins)]
struct Running(#[mixin] Timed<f32>);
impl State<Fsm> for Running {}

compile_errors::program!(Fsm::default(), Player);
