use hfsm::prelude::*;

#[hfsm::machine(context = Frame)]
type Fsm = CompositeRoot<Idle>;

struct Frame<'a>(&'a u32);

#[derive(Default)]
struct Idle;
impl State<Fsm, Frame<'_>> for Idle {}

fn main() {
    Fsm::default().update(&mut Frame(&0));
}
