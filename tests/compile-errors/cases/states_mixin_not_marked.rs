#[hfsm::machine]
type Fsm = CompositeRoot<A>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A(hfsm::Tracked);
}
use states::*;

fn main() {}
