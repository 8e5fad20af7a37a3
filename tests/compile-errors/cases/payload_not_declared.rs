use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.change_to_with::<Chase>(7);
    }
}

compile_errors::states!(Hunt, Chase);

fn main() {}
