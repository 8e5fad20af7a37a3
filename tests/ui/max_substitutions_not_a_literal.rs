use hfsm::prelude::*;

#[hfsm::machine(max_substitutions = LIMIT)]
type Fsm = CompositeRoot<Idle, Walking>;

const LIMIT: u32 = 8;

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

fn main() {
    let mut fsm = Fsm::default();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
