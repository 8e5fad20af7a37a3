use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking>;

struct Player;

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

fn main() {
    let _ = Fsm::default();
}
