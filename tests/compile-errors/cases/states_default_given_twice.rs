#[hfsm::machine]
type Fsm = CompositeRoot<A>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    #[derive(Default)]
    pub struct A(#[default(1)] u8);
}
use states::*;

fn main() {}
