#[hfsm::machine(context = Option<u8>, transitions { A { if let Some(_) = cx => B } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::states!(A, B);

fn main() {}
