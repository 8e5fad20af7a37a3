use hfsm::prelude::*;

#[hfsm::machine(const_new)]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.change_to::<Walking>();
    }
}

impl State<Fsm> for Walking {}

struct Running {
    speed: u32,
}

impl State<Fsm> for Running {}

fn main() {
    let mut fsm = Fsm::new();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
