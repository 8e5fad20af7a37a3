#[hfsm::machine(max_follow_ups = 9)]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
