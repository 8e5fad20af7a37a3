#[hfsm::machine(scoped(A), event = u8, transitions { B { n => A(*n) } })]
type Fsm = CompositeRoot<Composite<A, B>, C>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A(pub u8);
    pub struct B;
    pub struct C;
}
use states::*;

fn main() {}
