#[hfsm::machine(scoped(A))]
type Fsm = Selectable<A, B>;

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
}
use states::*;

fn main() {}
