#[hfsm::machine]
type Fsm = Selectable<Idle, Composite<_, Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
