use hfsm::prelude::*;

#[hfsm::machine]
#[derive(Clone)]
type Fsm = CompositeRoot<Walking>;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Walking {}

fn main() {
    let mut fsm = Fsm::default();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
