#[hfsm::machine(scoped(B))]
type Fsm = CompositeRoot<B, A>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct B(std::fs::File);
    pub struct A;
}
use states::*;

fn main() {}
