use hfsm::crowd::{Entity, Me, Shared, World};
use hfsm::prelude::*;

struct Harbour;

impl Shared for Harbour {
    type Kinds = (Dock,);
    type Public = ();
    type Message = ();
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Dock;

impl Entity for Dock {
    type Shared = Harbour;
    type Machine = Service;
    fn public(&self, _: &Service) {}
}

#[hfsm::machine(context = Me<'_, Dock>)]
#[derive(Clone)]
type Service = CompositeRoot<Idle>;

#[derive(Clone, Default)]
struct Idle;

impl<M: Machine, C> State<M, C> for Idle {}

fn main() {
    let _ = World::new(Harbour).snapshot();
}
