#[hfsm::subtree]
type Hunting<Prey> = Composite<Hunt, Prey>;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Hunting!(Chase, 2)>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
