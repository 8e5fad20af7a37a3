#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composit<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().change_to::<Hunt>();
}
