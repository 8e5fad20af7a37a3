use hfsm::prelude::*;

struct Fsm;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Walking {}

fn main() {
    let _ = (Fsm, Walking);
}
