use hfsm::prelude::*;

#[hfsm::machine(payloads(Idle: u32))]
type Fsm = CompositeRoot<Idle>;

#[derive(Default)]
struct Idle;
impl State<Fsm> for Idle {
    fn enter(&mut self, scope: &mut Scope<Fsm>, _: &mut ()) {
        scope.change_to::<Idle>();
        scope.change_to_with::<Idle>(7);
        scope.resume::<Idle>();
        scope.schedule::<Idle>();
    }
}

fn main() {}
