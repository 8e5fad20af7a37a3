#[hfsm::machine]
type Fsm = CompositeRoot<A>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A(#[default] u8);
}
use states::*;

fn main() {}
