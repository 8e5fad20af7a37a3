#[hfsm::machine(event = u8, transitions { B { 0 => resume A } })]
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
