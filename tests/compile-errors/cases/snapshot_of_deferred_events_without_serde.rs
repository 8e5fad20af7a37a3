#[hfsm::machine(snapshot, event = Ping, defer = 1)]
type Fsm = CompositeRoot<A>;

#[derive(Clone)]
struct Ping;

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct A;
impl hfsm::State<Fsm> for A {}

fn main() {}
