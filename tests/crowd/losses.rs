//! Senders and parents learn what came to nothing.

use hfsm::crowd::{Constraint, Loss, World};

use crate::puppets::Order::{Go, Note, Registered, Send, Spawn};
use crate::puppets::{Prop, Theatre, log, props, theatre};

fn strict(threads: usize) -> World<Theatre> {
    let mut world = theatre(threads);
    world.add_local_constraint(|prop: &Prop| prop.tile < 200).unwrap();
    world.add_global_constraint(Constraint::unique(|&tile: &u8| Some(tile.into()))).unwrap();
    world
}

#[test]
fn a_sender_learns_of_each_lost_message_once() {
    for threads in [1, 3] {
        let mut world = strict(threads);
        let [sender, dead, picky, loser] = props(&mut world, [0, 1, 2, 3]);
        let sends = [(loser, 0), (loser, 200), (picky, 200), (picky, 9), (dead, 8), (loser, 0)];
        let sends = (1..)
            .zip(sends)
            .map(|(number, (to, tile))| Send(to, vec![Registered(number), Go(tile)]));
        world.send(sender, sends.collect()).unwrap();
        world.step();
        world.despawn(dead).unwrap();
        (0..3).for_each(|_| _ = world.step());
        assert_eq!(
            log(&world, sender)[1..],
            [
                "5 Dead from 1v1",
                "3 Rejected from 2v1",
                "1 RolledBack from 3v1",
                "2 RolledBack from 3v1",
                "6 RolledBack from 3v1"
            ]
        );
    }
}

#[test]
fn a_parent_learns_of_each_dropped_spawn_unless_it_is_rolled_back_itself() {
    let mut world = strict(2);
    let [parent, undone] = props(&mut world, [100, 1]);
    world.limits_mut().entities = 4;
    world.send(parent, vec![Spawn(100), Spawn(200), Spawn(101), Spawn(102)]).unwrap();
    world.send(undone, vec![Spawn(201), Go(100)]).unwrap();
    world.step();
    world.step();
    assert_eq!(
        log(&world, parent)[1..],
        [
            "child on 200 Rejected from 0v1",
            "child on 102 Full from 0v1",
            "child on 100 RolledBack from 0v1"
        ]
    );
    assert_eq!(log(&world, undone), ["enter"]);
}

#[test]
fn a_notice_outlives_a_snapshot_and_a_rollback_of_its_reader() {
    let mut world = strict(2);
    let [_, parent] = props(&mut world, [100, 1]);
    world.send(parent, vec![Spawn(100)]).unwrap();
    world.step();
    let saved = world.snapshot().unwrap();
    assert!(hfsm::describe_snapshot(&saved).unwrap().contains("notice from 1v1 to 1v1"));
    world.restore(&saved, Theatre::default()).unwrap();
    world.send(parent, vec![Go(100)]).unwrap();
    assert_eq!((world.step().discarded, log(&world, parent).len()), (2, 1));
    world.step();
    assert_eq!(log(&world, parent)[1..], ["child on 100 RolledBack from 1v1"]);
}

#[test]
fn the_owner_can_list_its_lost_messages() {
    let mut world = strict(2);
    let [first, second, third] = props(&mut world, [0, 1, 2]);
    for (to, order) in [(third, Note(1)), (second, Go(0)), (first, Note(1)), (first, Go(200))] {
        world.send(to, vec![order]).unwrap();
    }
    world.despawn(third).unwrap();
    let mut step = || {
        world.step();
        world.lost_messages().unwrap().map(|(to, _, loss)| (to, loss)).collect::<Vec<_>>()
    };
    assert_eq!(step(), [(third, Loss::Dead), (second, Loss::RolledBack), (first, Loss::Rejected)]);
    assert_eq!(step(), []);
}

#[test]
fn shrinking_keeps_the_owners_lost_messages() {
    let mut world = strict(1);
    let [id] = props(&mut world, [0]);
    world.send(id, vec![Go(200)]).unwrap();
    world.step();
    world.shrink_to_fit().unwrap();
    let lost: Vec<_> = world.lost_messages().unwrap().map(|(to, _, loss)| (to, loss)).collect();
    assert_eq!(lost, [(id, Loss::Rejected)]);
}
