use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Walking>;

struct Flying;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Walking {}

fn main() {
    let mut fsm = Fsm::default();
    fsm.resume::<Flying>();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
