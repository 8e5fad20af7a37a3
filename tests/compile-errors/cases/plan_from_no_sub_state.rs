use hfsm::prelude::*;

#[hfsm::machine(plans(Hunt: 2))]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        let _ = control.plan::<Hunt>().change_to::<Idle, Chase>();
    }
}

compile_errors::states!(Hunt, Chase);

fn main() {}
