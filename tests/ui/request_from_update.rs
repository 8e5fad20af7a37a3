use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Idle {
    fn update(&mut self, scope: &mut Scope<Fsm>, _: &mut ()) {
        scope.resume::<Walking>();
    }
}

impl State<Fsm> for Walking {}

fn main() {
    let mut fsm = Fsm::default();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
