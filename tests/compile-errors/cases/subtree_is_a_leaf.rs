#[hfsm::subtree]
type Resting = Idle;

#[hfsm::machine]
type Fsm = CompositeRoot<Resting!(), Composite<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
