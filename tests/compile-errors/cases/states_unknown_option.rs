#[hfsm::states(Fsm, derives(Clone))]
mod states {
    use super::*;
    pub struct A;
}
use states::*;

#[hfsm::machine]
type Fsm = CompositeRoot<A>;

fn main() {}
