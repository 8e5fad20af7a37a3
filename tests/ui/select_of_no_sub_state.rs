use hfsm::prelude::*;

impl Select<Fsm> for Hunt {
    fn select(&mut self, _: &Scope<Fsm>, _: &mut ()) -> Choice<Fsm, Self> {
        Choice::of::<Idle>()
    }
}

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Selectable<Hunt, Chase>>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Hunt;

#[derive(Default)]
struct Chase;

impl State<Fsm> for Idle {}

impl State<Fsm> for Hunt {}

impl State<Fsm> for Chase {}

fn main() {
    Fsm::default().update(&mut ());
}
