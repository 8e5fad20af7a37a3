use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<A>;

compile_errors::states!(A);

fn main() {
    let _ = Fsm::default().snapshot(&());
}
