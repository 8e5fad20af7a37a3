use hfsm::prelude::*;

#[hfsm::subtree]
type Hunting<Prey> = Composite<Hunt, Prey>;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Hunting!(Chase, 2)>;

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
