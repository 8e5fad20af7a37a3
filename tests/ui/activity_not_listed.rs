use hfsm::prelude::*;

#[hfsm::machine(context = Ticks)]
type Fsm = CompositeRoot<A>;

#[derive(Default)]
struct A;
impl State<Fsm> for A {}

struct Ticks;

impl Clock for Ticks {
    type Instant = u32;
    fn now(&self) -> u32 { 0 }
}

fn main() {
    _ = hfsm::Driver::new(&mut Fsm::default(), &mut Ticks).during(|_: &A, _| async {});
}
