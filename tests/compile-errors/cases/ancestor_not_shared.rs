use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Chase;
impl State<Fsm> for Chase {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        let _ = control.ancestor::<Hunt>(self);
    }
}

compile_errors::states!(Idle, Hunt);

fn main() {}
