use hfsm::prelude::*;

#[hfsm::machine(event = char, queue = 2)]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.raise("key");
    }
}

compile_errors::states!(Hunt, Chase);

fn main() {}
