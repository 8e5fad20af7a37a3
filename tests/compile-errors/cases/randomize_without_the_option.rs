use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.randomize::<Hunt>();
    }
}

compile_errors::states!(Hunt, Chase);

fn main() {}
