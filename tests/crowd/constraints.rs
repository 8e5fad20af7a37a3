use hfsm::crowd::{Constraint, Error, Member, World};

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
