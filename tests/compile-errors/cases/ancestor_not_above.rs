use hfsm::prelude::*;

#[hfsm::machine(share(Hunt))]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        let _ = control.ancestor::<Hunt>(self);
    }
}

compile_errors::states!(Hunt, Chase);

fn main() {}
