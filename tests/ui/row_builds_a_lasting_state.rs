#[hfsm::machine(event = u8, transitions { A { n => B(*n) } })]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B(pub u8);
}
use states::*;

fn main() {}
