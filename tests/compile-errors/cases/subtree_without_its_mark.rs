#[hfsm::subtree]
type Hunting = Composite<Hunt, Chase>;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Hunting>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
