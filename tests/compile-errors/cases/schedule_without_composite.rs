use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = OrthogonalRoot<Idle, Walking>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.schedule::<Walking>();
    }
}

compile_errors::states!(Walking);

fn main() {}
