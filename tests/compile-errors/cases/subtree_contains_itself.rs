#[hfsm::subtree]
type Hunting = Composite<Hunt, Chasing!()>;

#[hfsm::subtree]
type Chasing = Composite<Chase, Hunting!()>;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Hunting!()>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
