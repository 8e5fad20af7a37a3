#[hfsm::machine(scoped(A), event = u8, transitions { A { 0 => B then state.0 += 1 } })]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A(pub u8);
    pub struct B;
}
use states::*;

fn main() {}
