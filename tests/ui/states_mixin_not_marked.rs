#[hfsm::machine]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A(hfsm::Tracked);
    pub struct B;
}
use states::*;

fn main() {}
