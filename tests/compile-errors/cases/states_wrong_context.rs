use hfsm::prelude::*;

#[hfsm::machine(context = u32)]
type Fsm = CompositeRoot<A>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;

    impl State for A {
        fn enter(_: &mut String) {}
    }
}
use states::*;

fn main() {}
