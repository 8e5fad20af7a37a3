#[hfsm::machine(context = Vec<u8>, event = u8, transitions { A { 0 => B then cx.pussh(1) } })]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
}
use states::*;

fn main() {}
