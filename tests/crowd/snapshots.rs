use std::error::Error as _;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hfsm::crowd::{Error, Pool, World, WorldSnapshotError};
use hfsm::{CompactSnapshot, SnapshotError, SnapshotKind};

use crate::puppets::Order::{Go, Note, Panic};
use crate::puppets::{Theatre, log, props, theatre, tiles};
use crate::swarm::{Body, Bug, Laws, Mind, Swarm, specimens};

const LAWS: Laws = Laws { local: true, global: 2, messages: 30, spawns: 6, entities: 24 };

/// Written by version 0.1.0, with the calls of `busy`. Never write it again.
const SAMPLE: &[u8] = include_bytes!("world-v1.snapshot");

/// The same in format version 2. Never write it again either.
const NAMED_SAMPLE: &[u8] = include_bytes!("world-v2.snapshot");

/// A world with messages in flight, free indices and entities that are not entered yet.
pub fn busy(threads: usize) -> World<Swarm> {
    let mut world = LAWS.world(Pool::new(threads).with_batch(2));
    world.spawn_all((1..7).map(|seed| Bug::<false>(Body::new(seed)))).unwrap();
    for word in 0..30 {
        for (id, _) in specimens(&world) {
            world.send(id, word).unwrap();
        }
        world.step();
    }
    let ids: Vec<_> = world.roster().iter().map(|(id, _)| id).collect();
    world.send(ids[0], 5).unwrap();
    world.despawn(ids[1]).unwrap();
    world.despawn(ids[2]).unwrap();
    world.spawn(Bug::<true>(Body::new(9))).unwrap();
    world
}

pub fn assert_same_future(mut first: World<Swarm>, mut second: World<Swarm>) {
    let reader = specimens(&first)[0].0;
    for step in 0..20 {
        assert_eq!((specimens(&first), first.steps()), (specimens(&second), second.steps()));
        assert_eq!(first.checksum(), second.checksum());
        assert_eq!(first.send(reader, step), second.send(reader, step));
        assert_eq!(first.step(), second.step());
    }
}

#[test]
fn a_restored_world_has_the_same_future() {
    let (original, mut copy) = (busy(3), busy(1));
    assert!(copy.step().delivered > 5);
    assert_ne!(original.checksum(), copy.checksum());
    copy.restore(&original.snapshot().unwrap(), Swarm).unwrap();
    assert_same_future(original, copy);
}

#[test]
fn a_snapshot_is_the_same_bytes_on_any_number_of_threads() {
    assert_eq!(
        [2, 3, 8].map(|threads| busy(threads).snapshot()),
        [(); 3].map(|()| busy(1).snapshot())
    );
}

#[test]
fn the_samples_of_both_versions_open_whole_and_are_written_as_the_second() {
    let [old, new] = [SAMPLE, NAMED_SAMPLE].map(|sample| {
        let mut world = LAWS.world(Pool::new(2));
        world.restore(sample, Swarm).unwrap();
        assert_eq!(world.snapshot().unwrap(), NAMED_SAMPLE);
        world
    });
    assert_same_future(old, new);
}

#[test]
fn the_checksum_sees_a_message_in_flight() {
    let [one, two] = [1, 2].map(|note| {
        let mut world = theatre(1);
        let [id] = props(&mut world, [0]);
        world.send(id, vec![Note(note)]).unwrap();
        world.checksum().unwrap()
    });
    assert_ne!(one, two);
}

#[test]
fn a_refused_snapshot_changes_nothing() {
    let mut world = busy(1);
    world.step();
    let (before, mut foreign) = (world.checksum(), theatre(1));
    props(&mut foreign, [1]);
    let mut flipped = SAMPLE.to_vec();
    flipped[40] ^= 1;
    world.limits_mut().entities = 2;
    let errors = [&SAMPLE[..99], &flipped, b"text", &foreign.snapshot().unwrap(), SAMPLE]
        .map(|bytes| world.restore(bytes, Swarm).unwrap_err().to_string());
    let expected = [
        SnapshotError::Truncated.to_string(),
        SnapshotError::Corrupt.to_string(),
        SnapshotError::NotASnapshot.to_string(),
        "the restore would lose the entities of the kind `Puppet<true>`".into(),
        Error::TooManyEntities(2).to_string(),
    ];
    assert_eq!((errors, world.checksum()), (expected, before));
}

#[test]
fn a_world_is_named_when_it_is_taken_for_a_compact_snapshot() {
    let read = CompactSnapshot::<Mind<false>>::from_bytes(SAMPLE);
    assert_eq!(read, Err(SnapshotError::WrongKind(SnapshotKind::Crowd)));
}

#[test]
fn altered_bytes_under_a_good_checksum_are_refused_or_give_a_world_that_steps() {
    let mut world = LAWS.world(Pool::new(1));
    for sample in [SAMPLE, NAMED_SAMPLE] {
        let body = 14..sample.len() - 4;
        let opened = body.clone().filter(|&position| {
            let mut bytes = sample.to_vec();
            bytes[position] ^= 1 << (position % 8);
            let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[..body.end]);
            bytes[body.end..].copy_from_slice(&checksum.to_le_bytes());
            _ = hfsm::describe_snapshot(&bytes);
            world.restore_mended(&bytes, Swarm).map(|_| world.step()).is_ok()
        });
        assert!((1..body.len()).contains(&opened.count()));
    }
}

#[test]
fn a_restore_revives_a_world_that_panicked_but_waits_for_a_step_in_flight() {
    let mut world = theatre(2);
    let [id] = props(&mut world, [1]);
    world.send(id, vec![Note(7), Go(2)]).unwrap();
    let saved = world.snapshot().unwrap();
    world.send(id, vec![Panic]).unwrap();
    world.start();
    assert_eq!(
        world.restore(&saved, Theatre::default()),
        Err(WorldSnapshotError::World(Error::Stepping))
    );
    assert!(catch_unwind(AssertUnwindSafe(|| world.finish())).is_err());
    assert_eq!(world.snapshot(), Err(WorldSnapshotError::World(Error::Poisoned)));
    world.restore(&saved, Theatre::default()).unwrap();
    world.step();
    assert_eq!(
        (tiles(&world), log(&world, id)),
        (vec![2], vec!["enter".into(), "7 from owner".into()])
    );
}

#[test]
fn a_refusal_holds_its_cause_and_prints_it_once() {
    let mut world = busy(2);
    let error = world.restore(&SAMPLE[..20], Swarm).unwrap_err();
    assert_eq!(error, WorldSnapshotError::Snapshot(SnapshotError::Truncated));
    assert_eq!(error.to_string(), SnapshotError::Truncated.to_string());
    assert!(error.source().is_none());
    world.start();
    assert_eq!(world.snapshot(), Err(WorldSnapshotError::World(Error::Stepping)));
}
