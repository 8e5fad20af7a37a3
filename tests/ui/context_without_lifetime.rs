use hfsm::prelude::*;

#[hfsm::machine(context = Frame)]
type Fsm = CompositeRoot<Idle, Walking>;

struct Frame<'a> {
    steps: &'a mut u32,
}

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Walking;

impl State<Fsm, Frame<'_>> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut Frame<'_>) {
        control.change_to::<Walking>();
    }
}

impl State<Fsm, Frame<'_>> for Walking {}

fn main() {
    let mut fsm = Fsm::default();
    fsm.update(&mut Frame { steps: &mut 0 });
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
