#[hfsm::subtree]
type Hunting<Prey> = Composite<Hunt, Prey>;

type Plain = Hunting!(Chase);

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

compile_errors::states!(Idle, Hunt, Chase);

fn main() {
    Fsm::default().update(&mut ());
}
