#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking>;

struct Flying;

compile_errors::states!(Idle, Walking);

fn main() {
    Fsm::default().schedule::<Flying>();
}
