use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn update(&mut self, _: &mut Scope<Fsm>, _: &mut u32) {}
}

fn main() {}
