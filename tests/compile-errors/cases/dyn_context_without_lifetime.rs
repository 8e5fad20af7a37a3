use hfsm::prelude::*;

#[hfsm::machine(context = dyn Hal)]
type Fsm = CompositeRoot<Idle>;

trait Hal {}
impl Hal for () {}

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn update(&mut self, _: &mut Scope<Fsm>, _: &mut dyn Hal) {}
}

fn main() {
    Fsm::default().update(&mut ());
}
