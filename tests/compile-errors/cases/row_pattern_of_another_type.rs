#[hfsm::machine(event = u8, transitions { A { "go" => B then println!() } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
