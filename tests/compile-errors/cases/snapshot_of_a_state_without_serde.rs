use hfsm::prelude::*;

#[hfsm::machine(snapshot)]
type Fsm = CompositeRoot<A, B>;

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct A;
#[derive(Default)]
struct B;

impl State<Fsm> for A {}
impl State<Fsm> for B {}

fn main() {
    let _ = Fsm::default().snapshot(&());
}
