use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {
    Fsm::default().force::<B>();
}
