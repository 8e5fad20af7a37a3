#[hfsm::states(Fsm, derives(Clone))]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
}
use states::*;

#[hfsm::machine]
type Fsm = CompositeRoot<A, B>;

fn main() {}
