#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Random<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
