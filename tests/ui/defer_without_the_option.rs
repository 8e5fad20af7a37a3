use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;

    impl State for A {
        fn react(control: &mut Control) {
            control.defer();
        }
    }
}
use states::*;

fn main() {}
