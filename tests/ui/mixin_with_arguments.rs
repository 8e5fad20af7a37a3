use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Idle, Walking, Running>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Walking;

impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        control.change_to::<Walking>();
    }
}

impl State<Fsm> for Walking {}

#[derive(Default, Mixins)]
struct Running {
    #[mixin(first)]
    field: Tracked,
}

impl State<Fsm> for Running {}

fn main() {
    let mut fsm = Fsm::default();
    fsm.update(&mut ());
    assert!(fsm.is_active::<Walking>());
    println!("{fsm}");
}
