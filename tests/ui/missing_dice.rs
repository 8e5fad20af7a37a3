use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Random<Hunt, Chase>>;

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
