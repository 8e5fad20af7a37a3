#[hfsm::machine(context = Option<u8>, transitions { A { if let Some(_) = cx => B } })]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
}
use states::*;

fn main() {}
