use hfsm::prelude::*;

#[hfsm::machine(payloads(Chase: u32))]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Hunt;

#[derive(Default)]
struct Chase;

impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.change_to_with::<Chase>("cat");
    }
}

impl State<Fsm> for Hunt {}

impl State<Fsm> for Chase {}

fn main() {
    Fsm::default().update(&mut ());
}
