#[hfsm::machine(observer = String)]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
