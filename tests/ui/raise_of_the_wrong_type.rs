use hfsm::prelude::*;

#[hfsm::machine(event = char, queue = 2)]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Hunt;

#[derive(Default)]
struct Chase;

impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.raise("key");
    }
}

impl State<Fsm> for Hunt {}

impl State<Fsm> for Chase {}

fn main() {
    Fsm::default().update(&mut ());
}
