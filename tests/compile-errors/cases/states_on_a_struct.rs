#[hfsm::states(Fsm)]
struct A;

fn main() {}
