use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A(#[mixin(skip)] Timeout<u32, B>);
    pub struct B;
}
use states::*;

fn main() {}
