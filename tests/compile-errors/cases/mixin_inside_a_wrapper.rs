use hfsm::prelude::*;

#[hfsm::machine]
type Fsm = CompositeRoot<Logged<Idle>, Counted<Idle>>;

#[derive(Default, Mixins)]
struct Idle(#[mixin] Tracked);

#[derive(Default)]
struct Logged<S>(S);
impl<S> State<Fsm> for Logged<S> {}

#[derive(Default, Mixins)]
struct Counted<S>(#[mixin] Tracked, S);
impl<S> State<Fsm> for Counted<S> {}

fn main() {}
