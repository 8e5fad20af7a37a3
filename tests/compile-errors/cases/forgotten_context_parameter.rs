use hfsm::prelude::*;

#[hfsm::machine(context = Frame<'_>)]
type Fsm = CompositeRoot<Idle>;

struct Frame<'a>(&'a u32);

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn update(&mut self, _: &mut Scope<Fsm>, _: &mut Frame<'_>) {}
}

fn main() {
    Fsm::default().update(&mut Frame(&0));
}
