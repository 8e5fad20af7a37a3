#[hfsm::machine(scoped(B), event = u8, transitions { A { 0 => B } })]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B(std::fs::File);
}
use states::*;

fn main() {}
