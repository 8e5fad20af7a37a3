use hfsm::prelude::*;

#[hfsm::machine]
type Fsm<S> = CompositeRoot<S, Walking>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Walking;

impl State<Fsm<Idle>> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm<Idle>>, _: &mut ()) {
        control.change_to::<Walking>();
    }
}

impl State<Fsm<Idle>> for Walking {}

fn main() {
    let mut fsm = Fsm::<Idle>::default();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
