#[hfsm::machine(event = u8, transitions { A { 0 => external resume B } })]
type Fsm = CompositeRoot<Composite<A, B>, C>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
    pub struct C;
}
use states::*;

fn main() {}
