//! Snapshots that an earlier release wrote. Never change the files: for a new format, add others.

use hfsm::CompactSnapshot;
use hfsm::prelude::*;

use crate::soldier::{Chase, Done, Soldier, Wait, Walk};
use crate::support::{Log, O, P, Z, active, at};

fn clock() -> Log {
    Log { now: 0.375, ..Log::default() }
}

/// With history, a branch that has succeeded, a running timer and a plan.
fn walking() -> Soldier {
    let mut fsm = at!(Soldier, Z, Done);
    fsm.react(&(), &mut Log::default());
    fsm.change_to::<Walk>();
    fsm.update(&mut Log::default());
    fsm
}

/// With a running timeout, and requests of several kinds.
fn ordered() -> Soldier {
    let mut fsm = at!(Soldier, Z, Wait);
    fsm.resume::<P>();
    fsm.randomize::<O>();
    fsm.reenter::<Wait>();
    fsm.change_to_with::<Chase>(300);
    fsm
}

#[test]
fn full_snapshots_of_version_1_open() {
    let samples: [(&[u8], _); 2] = [
        (include_bytes!("samples/v1-walking.hfsm"), walking()),
        (include_bytes!("samples/v1-ordered.hfsm"), ordered()),
    ];
    for (bytes, wanted) in samples {
        let mut fsm = Soldier::default();
        fsm.restore(bytes, Restore::Silent, &mut clock()).unwrap();
        assert_eq!(fsm, wanted);
    }
}

fn opens_and_is_still_what_is_written<M>(name: &str, wanted: &M)
where
    M: Snapshots<Log> + Default + PartialEq + std::fmt::Debug,
{
    let (path, mut fsm) =
        (format!("{}/tests/snapshots/samples/{name}", env!("CARGO_MANIFEST_DIR")), M::default());
    let bytes = std::fs::read(path).unwrap();
    fsm.restore(&bytes, Restore::Silent, &mut clock()).unwrap();
    assert_eq!((&fsm, wanted.snapshot(&clock()).unwrap()), (wanted, bytes));
}

#[test]
fn full_snapshots_of_version_2_open_and_are_still_what_is_written() {
    opens_and_is_still_what_is_written("v2-walking.hfsm", &walking());
    opens_and_is_still_what_is_written("v2-ordered.hfsm", &ordered());
    opens_and_is_still_what_is_written("v2-courier.hfsm", &crate::courier::on_the_way());
}

#[test]
fn a_compact_snapshot_of_version_1_opens_and_is_still_what_is_written() {
    let (bytes, mut fsm) = (include_bytes!("samples/v1-compact.hfsm"), Soldier::default());
    fsm.restore_compact(
        &CompactSnapshot::from_bytes(bytes).unwrap(),
        Restore::Silent,
        &mut clock(),
    );
    assert_eq!(active(&fsm), "Patrol Walk");
    assert!(fsm.is_resumable::<Z>() && fsm.is_resumable::<Done>());
    assert_eq!(walking().compact_snapshot().bytes().collect::<Vec<_>>(), bytes);
}
