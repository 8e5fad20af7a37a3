use hfsm::prelude::*;

impl Select<Fsm> for Hunt {
    fn select(&mut self, _: &Scope<Fsm>, _: &mut ()) -> Choice<Fsm, Self> {
        Choice::of::<Idle>()
    }
}

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Selectable<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {}
