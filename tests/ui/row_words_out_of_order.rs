#[hfsm::machine(event = u8, transitions { A { 0 => resume force B } })]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
}
use states::*;

fn main() {}
