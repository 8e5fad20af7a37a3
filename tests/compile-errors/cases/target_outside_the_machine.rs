use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking>;

struct Flying;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.change_to::<Flying>();
    }
}

compile_errors::states!(Walking);

fn main() {}
