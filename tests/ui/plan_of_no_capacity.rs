use hfsm::prelude::*;

#[hfsm::machine(plans(Hunt: 0))]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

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
