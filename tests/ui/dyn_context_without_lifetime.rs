use hfsm::prelude::*;

#[hfsm::machine(context = dyn Hal)]
type Fsm = CompositeRoot<Idle, Walking>;

trait Hal {}

impl Hal for () {}

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut dyn Hal) {
        control.change_to::<Walking>();
    }
}

impl State<Fsm> for Walking {}

fn main() {
    let mut fsm = Fsm::default();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
