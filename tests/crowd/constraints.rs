use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use hfsm::crowd::{Constraint, Entity, Error, Me, Member, Pool, Shared, World};
use hfsm::prelude::*;

use crate::puppets::Order::{Bow, Die, Go, Note, Send, Spawn};
use crate::puppets::{Bowing, Prop, Theatre, log, prop, props, theatre, tiles};

fn one_to_a_tile() -> Constraint<u8> {
    Constraint::unique(|&tile: &u8| Some(tile.into()))
}

fn constrained(constraint: Constraint<u8>) -> World<Theatre> {
    let mut world = theatre(2);
    world.add_global_constraint(constraint).unwrap();
    world
}

#[test]
fn a_message_that_breaks_a_local_constraint_is_undone_with_all_that_it_caused() {
    let mut world = theatre(2);
    world.add_local_constraint(|prop: &Prop| prop.tile < 10).unwrap();
    let [id, other] = props(&mut world, [0, 0]);
    let tell = |note| Send(other, vec![Note(note)]);
    world.send(id, vec![Note(1), tell(1), Spawn(1), Spawn(99)]).unwrap();
    world.send(id, vec![Note(2), tell(2), Spawn(2), Bow, Die, Go(10)]).unwrap();
    world.send(id, vec![Note(3), tell(3), Go(9)]).unwrap();
    let report = world.step();
    world.step();
    assert_eq!((report.rejected, report.dropped_spawns, tiles(&world)), (1, 1, vec![9, 0, 1]));
    assert_eq!(log(&world, id), ["enter", "1 from owner", "3 from owner"]);
    assert_eq!(log(&world, other), ["enter", "1 from 0v1", "3 from 0v1"]);
    assert!(!world.get::<Prop>(id).unwrap().1.is_active::<Bowing>());
}

#[test]
fn the_owner_cannot_break_a_local_constraint() {
    let mut world = theatre(1);
    let [id] = props(&mut world, [5]);
    world.add_local_constraint(|prop: &Prop| prop.tile < 10).unwrap();
    let errors = [
        world.spawn_all([prop(1), prop(10)]).err(),
        world.edit(id, |prop: &mut Prop, _| prop.tile = 10).err(),
        world.add_local_constraint(|prop: &Prop| prop.tile < 5).err(),
    ];
    assert_eq!(errors, [Some(Error::Constraint(std::any::type_name::<Prop>())); 3]);
    assert_eq!(tiles(&world), [5]);
}

#[test]
fn a_rollback_discards_the_whole_step_of_the_entity_with_the_higher_id() {
    let mut world = constrained(one_to_a_tile());
    let [winner, loser] = props(&mut world, [1, 2]);
    world.send(winner, vec![Go(3)]).unwrap();
    world.send(loser, vec![Note(1), Send(winner, vec![Note(2)]), Spawn(7), Bow]).unwrap();
    world.send(loser, vec![Go(3)]).unwrap();
    let report = world.step();
    assert_eq!((report.rolled_back, report.discarded, report.dropped_spawns), (1, 2, 1));
    assert_eq!((world.step().delivered, tiles(&world)), (0, vec![3, 2]));
    assert_eq!(log(&world, loser), ["enter"]);
    assert!(!world.get::<Prop>(loser).unwrap().1.is_active::<Bowing>());
}

#[test]
fn a_blocked_queue_rolls_back_from_its_head_but_a_ring_turns() {
    let mut world = constrained(one_to_a_tile());
    let ids = props(&mut world, [0, 1, 2, 3, 10, 11, 12]);
    for (id, tile) in ids.into_iter().zip([1, 2, 3, 3, 11, 12, 10]) {
        world.send(id, vec![Go(tile)]).unwrap();
    }
    assert_eq!((world.step().rolled_back, tiles(&world)), (3, vec![0, 1, 2, 3, 11, 12, 10]));
}

#[test]
fn an_offending_spawn_is_dropped_and_its_parent_goes_on() {
    let mut world = constrained(one_to_a_tile());
    let [parent, dying] = props(&mut world, [0, 1]);
    world.send(parent, vec![Go(5), Spawn(5), Spawn(1), Spawn(1)]).unwrap();
    world.send(dying, vec![Die]).unwrap();
    let report = world.step();
    assert_eq!((report.rolled_back, report.dropped_spawns, tiles(&world)), (0, 2, vec![5, 1]));
}

#[test]
fn a_violation_that_no_rollback_mends_is_reported_until_it_ends() {
    let mut world = constrained(one_to_a_tile());
    let [first, _, second] = props(&mut world, [4, 5, 4]);
    assert_eq!((world.step().violations, world.violators()), (1, Ok(&[first, second][..])));
    world.send(second, vec![Go(6)]).unwrap();
    assert_eq!((world.step().violations, world.violators()), (0, Ok(&[][..])));
}

#[test]
fn a_resolver_can_be_replaced() {
    let highest_wins = |members: &mut [Member<u8>]| {
        members.iter_mut().rev().skip(1).for_each(Member::roll_back);
    };
    let pick_all = |members: &mut [Member<u8>]| members.iter_mut().for_each(Member::roll_back);
    let results = [highest_wins, pick_all, |_: &mut [Member<u8>]| {}].map(|resolver| {
        let mut world = constrained(one_to_a_tile().with_resolver(resolver));
        for id in props(&mut world, [1, 2]) {
            world.send(id, vec![Go(3)]).unwrap();
        }
        (world.step().violations, tiles(&world))
    });
    assert_eq!(results, [(0, vec![1, 3]), (0, vec![1, 2]), (1, vec![3, 3])]);
}

#[test]
fn a_constraint_on_the_whole_world_keeps_the_changes_that_fit() {
    let budget = |tiles: &[u8]| tiles.iter().sum::<u8>() <= 10;
    let mut world = constrained(Constraint::new(|_| Some(0), budget));
    for id in props(&mut world, [1; 4]) {
        world.send(id, vec![Go(4)]).unwrap();
    }
    assert_eq!((world.step().rolled_back, tiles(&world)), (2, vec![4, 4, 1, 1]));
}

#[test]
fn only_the_offenders_are_rolled_back() {
    let random = &mut fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let (most, wishes) = (
            random.u32(200..2000),
            [(); 200].map(|()| if random.u8(..9) == 0 { random.u8(..) } else { 2 }),
        );
        let fits =
            move |tiles: &[u8]| tiles.iter().map(|&tile| u32::from(tile)).sum::<u32>() <= most;
        let mut world = constrained(Constraint::new(|_| Some(0), fits));
        let mut expected = [1; 200];
        for (place, id) in props(&mut world, expected).into_iter().enumerate() {
            world.send(id, vec![Go(wishes[place].max(1))]).unwrap();
            expected[place] = wishes[place].max(1);
            expected[place] = if fits(&expected) { expected[place] } else { 1 };
        }
        world.step();
        assert_eq!(tiles(&world), expected);
    }
}

#[test]
fn a_newcomer_that_fits_is_kept_after_one_that_does_not() {
    let fits = |tiles: &[u8]| tiles.iter().sum::<u8>() <= 50;
    let mut world = constrained(Constraint::new(|&tile| (tile > 0).then_some(0), fits));
    for (id, tile) in props(&mut world, [0, 0, 0, 0]).into_iter().zip([30, 30, 15, 6]) {
        world.send(id, vec![Go(tile)]).unwrap();
    }
    assert_eq!((world.step().rolled_back, tiles(&world)), (2, vec![30, 0, 15, 0]));
}

struct Road;

impl Shared for Road {
    type Kinds = (Car,);
    type Public = u64;
    type Message = ();
}

#[derive(Clone)]
struct Car(u64);

impl Entity for Car {
    type Shared = Road;
    type Machine = Engine;
    fn public(&self, _: &Engine) -> u64 {
        self.0
    }
}

#[hfsm::machine(context = Me<'_, Car>)]
#[derive(Clone)]
type Engine = CompositeRoot<Driving>;

#[derive(Clone, Default)]
struct Driving;

impl State<Engine, Me<'_, Car>> for Driving {
    fn update(&mut self, _: &mut Scope<Engine>, me: &mut Me<Car>) {
        me.0 = me.0.saturating_sub(1);
    }
}

#[test]
fn a_long_blocked_queue_costs_a_constraint_on_the_whole_world_no_more_tests() {
    for cap_is_first in [false, true] {
        let (mut world, tests) =
            (World::with_pool(Road, Pool::new(2)), Arc::new(AtomicUsize::new(0)));
        let counted = Arc::clone(&tests);
        let cap = Constraint::new(|_| Some(0), move |_| counted.fetch_add(1, Relaxed) < usize::MAX);
        let mut constraints = [Constraint::unique(|&tile| Some(tile)), cap];
        constraints.rotate_left(cap_is_first.into());
        for constraint in constraints {
            world.add_global_constraint(constraint).unwrap();
        }
        world.spawn_all((0..10_000).map(Car)).unwrap();
        assert_eq!(
            (world.step().rolled_back, tests.load(Relaxed)),
            (9_999, 1 + usize::from(cap_is_first))
        );
    }
}

#[test]
fn a_reactive_entity_tries_again_when_its_entry_or_an_edit_is_undone() {
    #[derive(Clone)]
    struct Gate;
    struct Yard;
    impl Shared for Yard {
        type Kinds = (Gate,);
        type Public = Option<u64>;
        type Message = ();
    }
    impl Entity for Gate {
        type Shared = Yard;
        type Machine = Latch;
        const REACTIVE: bool = true;
        fn public(&self, latch: &Latch) -> Option<u64> {
            latch.is_entered().then(|| latch.is_active::<Bowing>().into())
        }
    }
    #[hfsm::machine(context = Me<'_, Gate>)]
    #[derive(Clone)]
    type Latch = CompositeRoot<crate::puppets::Standing, Bowing>;

    let mut world = World::new(Yard);
    world.add_global_constraint(Constraint::unique(|&tile| tile)).unwrap();
    let [first, second] = [(); 2].map(|()| world.spawn(Gate).unwrap());
    let bow = |_: &mut Gate, latch: &mut Latch| latch.change_to::<Bowing>();
    assert_eq!([(); 2].map(|()| world.step().rolled_back), [1, 1]);
    world.edit(first, bow).unwrap();
    assert_eq!((world.step().rolled_back, world.roster().get(second)), (0, Ok(&Some(0))));

    world.edit(second, bow).unwrap();
    assert_eq!([(); 2].map(|()| world.step().rolled_back), [1, 1]);
    world.despawn(first).unwrap();
    assert_eq!((world.step().rolled_back, world.roster().get(second)), (0, Ok(&Some(1))));
}

#[test]
fn a_key_that_panics_poisons_the_world_and_a_restore_brings_the_constraint_back() {
    type Call = fn(&mut World<Theatre>, &[u8]);
    let calls: [Call; 4] = [
        |world, saved| world.restore(saved, Theatre::default()).unwrap(),
        |world, _| _ = world.spawn_all([prop(7), prop(8)]),
        |world, _| _ = world.despawn(world.roster().iter().map(|(id, _)| id).min().unwrap()),
        |world, _| {
            _ = world.edit(
                world.roster().iter().map(|(id, _)| id).min().unwrap(),
                |it: &mut Prop, _| {
                    it.tile = 9;
                },
            );
        },
    ];
    for call in calls {
        let panics = Arc::new(AtomicBool::new(false));
        let seen = Arc::clone(&panics);
        let mut world = constrained(Constraint::unique(move |&tile: &u8| {
            assert!(!seen.load(Relaxed));
            Some(tile.into())
        }));
        let [id, _] = props(&mut world, [1, 2]);
        let saved = world.snapshot().unwrap();
        panics.store(true, Relaxed);
        assert!(catch_unwind(AssertUnwindSafe(|| call(&mut world, &saved))).is_err());
        panics.store(false, Relaxed);
        assert_eq!(world.send(id, vec![]), Err(Error::Poisoned));
        world.restore(&saved, Theatre::default()).unwrap();
        world.send(id, vec![Go(2)]).unwrap();
        assert_eq!((world.step().rolled_back, tiles(&world)), (1, vec![1, 2]));
    }
}
