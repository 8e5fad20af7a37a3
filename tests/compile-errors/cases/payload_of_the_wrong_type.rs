use hfsm::prelude::*;

#[hfsm::machine(payloads(Chase: u32))]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.change_to_with::<Chase>("cat");
    }
}

compile_errors::states!(Hunt, Chase);

fn main() {}
