#[hfsm::machine(context = Ticks, event = u8, transitions { A { after(0.5) => B } })]
type Fsm = CompositeRoot<A, B>;

struct Ticks;

impl hfsm::Clock for Ticks {
    type Instant = u32;
    fn now(&self) -> u32 { 0 }
}

#[hfsm::states(Fsm)]
mod states {
    use super::*;
    pub struct A;
    pub struct B;
}
use states::*;

fn main() {}
