use hfsm::crowd::{Entity, EntityId, Me, Neighbours, Pool, Shared, World};
use hfsm::prelude::*;

type Point = [f32; 3];

struct Sky {
    dimensions: usize,
}

impl Shared for Sky {
    type Kinds = (Bird<false>, Bird<true>);
    type Public = Option<Point>;
    type Message = ();
}

#[derive(Clone)]
struct Bird<const REACTIVE: bool> {
    at: Option<Point>,
    /// All that it has found, in order.
    seen: Vec<EntityId>,
}

impl<const R: bool> Entity for Bird<R> {
    type Shared = Sky;
    type Machine = Wings<R>;
    const REACTIVE: bool = R;

    fn public(&self, _: &Wings<R>) -> Option<Point> {
        self.at
    }
}

#[hfsm::machine(context = Me<'_, Bird<R>>)]
#[derive(Clone)]
type Wings<const R: bool> = CompositeRoot<Flying>;

#[derive(Clone, Default)]
struct Flying;

impl<const R: bool> State<Wings<R>, Me<'_, Bird<R>>> for Flying {
    fn update(&mut self, _: &mut Scope<Wings<R>>, me: &mut Me<Bird<R>>) {
        let Some([x, y, z]) = me.at else { return };
        let found = look(me, [x, y, z]);
        me.seen.extend(found);
        me.at = Some([y + 0.5, -x, z]);
        if (me.id().to_bits() + me.steps()).is_multiple_of(11) {
            me.die();
        }
    }

    fn leave(&mut self, _: &mut Scope<Wings<R>>, me: &mut Me<Bird<R>>) {
        look(me, [0.0; 3]);
    }
}

fn look<const R: bool>(me: &Me<Bird<R>>, [x, y, z]: Point) -> Vec<EntityId> {
    let all: Vec<_> = me.roster().iter().filter_map(|(id, at)| Some((id, (*at)?))).collect();
    let radius = [0.0, 0.5, 1.0, 2.5, 9.0, f32::INFINITY, -1.0, f32::NAN][me.id().index() % 8];
    match me.shared().dimensions {
        2 => check(me.neighbours(), &all, [x, y], radius),
        _ => check(me.neighbours(), &all, [x, y, z], radius),
    }
}

/// Compares each query with a look at everyone.
fn check<const N: usize>(
    neighbours: &Neighbours<Option<Point>>,
    all: &[(EntityId, Point)],
    centre: [f32; N],
    radius: f32,
) -> Vec<EntityId> {
    let distance = |at: &Point| (0..N).map(|axis| (at[axis] - centre[axis]).powi(2)).sum::<f32>();
    let mut near: Vec<_> = all.iter().map(|(id, at)| (distance(at), *id)).collect();
    near.retain(|&(distance, _)| radius >= 0.0 && distance <= radius * radius);
    near.sort_by(|one, other| one.partial_cmp(other).unwrap());

    let found: Vec<_> = neighbours.within(centre, radius).map(|(id, _)| id).collect();
    assert!(found.len() == near.len() && near.iter().all(|(_, id)| found.contains(id)));
    let is_rare = |id: EntityId| id.index() % 17 == 3;
    let nearest = neighbours.nearest(centre, radius, |id, _| is_rare(id)).map(|(id, _)| id);
    assert_eq!(nearest, near.iter().map(|&(_, id)| id).find(|&id| is_rare(id)));
    assert_eq!(neighbours.at(centre), neighbours.within(centre, 0.0).next());
    found
}

fn flock(seed: u64, dimensions: usize, pool: Pool) -> Vec<Vec<EntityId>> {
    let (random, mut world) =
        (&mut fastrand::Rng::with_seed(seed), World::with_pool(Sky { dimensions }, pool));
    let (cell, spread) =
        (random.choice([0.3, 1.0, 4.0]).unwrap(), random.choice([1, 6, 30]).unwrap());
    match dimensions {
        2 => world.index_positions(cell, |at: &Option<Point>| at.map(|[x, y, _]| [x, y])).unwrap(),
        _ => world.index_positions(cell, |&at| at).unwrap(),
    }
    let mut place = || match random.u8(..30) {
        0 => None,
        1 => Some([random.choice([f32::NAN, 1e9, -1e9]).unwrap(), 0.0, 0.0]),
        _ => Some([(); 3].map(|()| f32::from(random.i8(-spread..=spread)) / 2.0)),
    };
    world.spawn_all((0..100).map(|_| Bird::<false> { at: place(), seen: Vec::new() })).unwrap();
    let last = world
        .spawn_all((0..30).map(|_| Bird::<true> { at: place(), seen: Vec::new() }))
        .unwrap()[0];
    (0..2).for_each(|_| _ = world.step());
    world.despawn(last).unwrap();
    if dimensions == 3 {
        let all: Vec<_> = world.roster().iter().filter_map(|(id, at)| Some((id, (*at)?))).collect();
        check(&world.neighbours().unwrap(), &all, [0.0; 3], 3.0);
    }
    world.shrink_to_fit().unwrap();
    world.step();
    world.entities::<Bird<false>>().unwrap().map(|(_, bird, _)| bird.seen.clone()).collect()
}

#[test]
fn queries_find_what_a_look_at_everyone_does_in_one_order_on_any_threads() {
    let pool = Pool::new(3).with_batch(3);
    for seed in 0..12 {
        for dimensions in [2, 3] {
            let seen = flock(seed, dimensions, Pool::new(1));
            assert!(seen.concat().len() > 1000);
            assert_eq!(flock(seed, dimensions, pool.clone()), seen);
        }
    }
}

#[test]
#[should_panic = "this query needs `World::index_positions`, with 2 dimensions"]
fn a_query_without_an_index_says_so() {
    _ = World::new(Sky { dimensions: 2 }).neighbours().unwrap().at([0.0, 0.0]);
}
