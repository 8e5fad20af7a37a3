#[hfsm::machine(snapshot, scoped(A))]
type Fsm = CompositeRoot<A>;

#[derive(Default)]
struct A;
impl hfsm::State<Fsm> for A {}

fn main() {}
