#[hfsm::machine]
type Fsm = Selectable<_, Idle, Composite<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
