#[hfsm::machine]
type Fsm = CompositeRoot<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    #[derive(Default)]
    pub struct A(#[default(1)] u8);
    pub struct B;
}
use states::*;

fn main() {}
