use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<A>;

#[derive(Default)]
struct A;
impl State<Fsm> for A {
    fn react(&mut self, _: &(), control: &mut Control<Fsm>, _: &mut ()) {
        control.defer();
    }
}

fn main() {}
