use hfsm::prelude::*;

#[hfsm::machine(context = Player)]
type Fsm = CompositeRoot<Idle, Walking, Running>;

struct Player;

impl Clock for Player {
    type Instant = f32;

    fn now(&self) -> f32 {
        0.0
    }
}

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut Player) {
        control.change_to::<Walking>();
    }
}

impl State<Fsm> for Walking {}

#[derive(Default, Mixins)]
struct Running {
    #[mixin]
    field: Timed<u32>,
}

impl State<Fsm> for Running {}

fn main() {
    let mut fsm = Fsm::default();
    fsm.update(&mut Player);
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
