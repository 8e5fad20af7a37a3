#[hfsm::machine(payloads(B: u8), event = u8, transitions { A { n => B with n } })]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
}
use states::*;

fn main() {}
