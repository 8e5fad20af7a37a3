use hfsm::prelude::*;

#[hfsm::machine(share(Hunt))]
type Fsm = CompositeRoot<Idle, Composite<Hunt, Chase>>;

#[derive(Default)]
struct Idle;

#[derive(Default)]
struct Hunt;

#[derive(Default)]
struct Chase;

impl State<Fsm> for Idle {
    fn transition(&mut self, control: &mut Control<Fsm>, _: &mut ()) {
        let _ = control.ancestor::<Hunt>(self);
    }
}

impl State<Fsm> for Hunt {}

impl State<Fsm> for Chase {}

fn main() {
    Fsm::default().update(&mut ());
}
