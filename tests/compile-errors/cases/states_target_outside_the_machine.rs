use hfsm::prelude::*;

#[hfsm::machine(context = u32)]
type Fsm = CompositeRoot<A>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;

    impl State for A {
        fn react(control: &mut Control) { control.change_to::<String>() }
    }
}
use states::*;

fn main() {}
