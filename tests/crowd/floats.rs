//! A world whose public state is a float, with the odd values that floats have.

use hfsm::crowd::{Constraint, Entity, EntityId, Loss, Me, Pool, Shared, World};
use hfsm::prelude::*;

#[derive(Clone)]
pub struct Wire;

impl Shared for Wire {
    type Kinds = (Bead,);
    type Public = f32;
    /// Where to slide.
    type Message = f32;
}

#[derive(Clone)]
pub struct Bead(pub f32);

impl Entity for Bead {
    type Shared = Wire;
    type Machine = Slide;

    fn public(&self, _: &Slide) -> f32 {
        self.0
    }
}

#[hfsm::machine(context = Me<'_, Bead>, event = f32)]
#[derive(Clone)]
pub type Slide = CompositeRoot<Sliding>;

#[derive(Clone, Default)]
pub struct Sliding;

impl State<Slide, Me<'_, Bead>> for Sliding {
    fn react(&mut self, to: &f32, _: &mut Control<Slide>, me: &mut Me<Bead>) {
        me.0 = *to;
    }

    /// Spawns a bead on 1 if a bead is on 0, and one on 2 if a bead is at infinity.
    fn leave(&mut self, _: &mut Scope<Slide>, me: &mut Me<Bead>) {
        for (at, sign) in [(0.0, 1.0), (f32::INFINITY, 2.0)] {
            if me.neighbours().at([at, 0.0]).is_some() {
                me.spawn(Bead(sign));
            }
        }
    }
}

pub fn bits(at: f32) -> u64 {
    at.to_bits().into()
}

fn wire<const N: usize>(places: [f32; N]) -> (World<Wire>, [EntityId; N]) {
    let mut world = World::with_pool(Wire, Pool::new(1));
    let ids = world.spawn_all(places.map(Bead)).unwrap().try_into().unwrap();
    world.step();
    (world, ids)
}

#[test]
fn equal_states_can_have_different_keys() {
    let key = |&at: &f32| Some(bits(at));
    for constraint in [Constraint::unique(key), Constraint::new(key, |group| group.len() == 1)] {
        let (mut world, [first, second]) = wire([0.0, 5.0]);
        world.add_global_constraint(constraint).unwrap();
        let mut slide = |id, to| {
            world.send(id, to).unwrap();
            let report = world.step();
            (report.rolled_back, report.violations, bits(*world.roster().get(id).unwrap()))
        };
        assert_eq!(slide(first, -0.0), (0, 0, bits(-0.0)));
        assert_eq!(slide(second, 0.0), (0, 0, bits(0.0)));
        assert_eq!(slide(first, 0.0), (1, 0, bits(-0.0)));
    }
}

#[test]
fn at_is_exact_without_an_index_too() {
    let (mut world, [.., last]) = wire([1e-30, f32::INFINITY, 9.0]);
    world.index_positions(1.0, |&at| Some([at, 0.0])).unwrap();
    world.despawn(last).unwrap();
    let places: Vec<_> = world.roster().iter().map(|(_, &at)| at).collect();
    assert_eq!(places, [1e-30, f32::INFINITY, 2.0]);
}

#[test]
fn a_checkpoint_holds_the_owners_lost_messages() {
    let (mut world, [id]) = wire([0.0]);
    world.add_local_constraint(|bead: &Bead| bead.0.is_finite()).unwrap();
    let [checkpoint, _] = [f32::INFINITY, f32::NEG_INFINITY].map(|to| {
        world.send(id, to).unwrap();
        world.step();
        world.checkpoint().unwrap()
    });
    world.roll_back(&checkpoint).unwrap();
    let lost: Vec<_> = world.lost_messages().unwrap().collect();
    assert_eq!(lost, [(id, &f32::INFINITY, Loss::Rejected)]);
}
