#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Selectable<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
