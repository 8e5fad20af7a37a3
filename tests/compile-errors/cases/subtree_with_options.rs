#[hfsm::subtree(completion)]
type Hunting<Prey> = Composite<Hunt, Prey>;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Hunting!(Chase)>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
