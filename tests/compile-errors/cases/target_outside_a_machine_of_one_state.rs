#[hfsm::machine]
type Fsm = CompositeRoot<Walking>;

struct Flying;

compile_errors::states!(Walking);

fn main() {
    Fsm::default().resume::<Flying>();
}
