use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().query(&mut 0_u32, &());
}
