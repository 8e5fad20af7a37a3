#[hfsm::machine(context = Ticks, event = u8, transitions { A { after(0.5) => B } })]
type Fsm = CompositeRoot<A, B>;

compile_errors::clock!(Ticks: u32);
compile_errors::states!(A, B);

fn main() {}
