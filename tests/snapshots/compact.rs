use hfsm::prelude::*;
use hfsm::{CompactSnapshot, SnapshotError, SnapshotKind};

use crate::soldier::{Soldier, Wait};
use crate::support::{A, B, C, D, Log, O, Q, X, Y, active, at, reseal_compact, save};

#[hfsm::machine(context = Log)]
type Fsm = CompositeRoot<Q, Orthogonal<O, Composite<X, A, B>, Composite<Y, C, D>>>;

#[hfsm::machine(context = Log)]
type Reordered = CompositeRoot<Q, Orthogonal<O, Composite<X, B, A>, Composite<Y, C, D>>>;

fn bytes(machine: &impl Machine) -> Vec<u8> {
    machine.compact_snapshot().bytes().collect()
}

#[test]
fn it_replicates_the_configuration_and_keeps_the_data() {
    let (mut client, mut log) = (at!(Fsm, Q), Log::default());
    let snapshot = CompactSnapshot::from_bytes(&bytes(&at!(Fsm, B, D))).unwrap();
    client.restore_compact(&snapshot, Restore::WithCallbacks, &mut log);
    assert_eq!(log.calls(), "-Q1 +O0 +X0 +B0 +Y0 +D0");
}

#[test]
fn it_carries_history_and_drops_pending_requests() {
    let (mut client, mut log) = (at!(Fsm, D), Log::default());
    client.change_to::<A>();
    client.restore_compact(&at!(Fsm, B, Q).compact_snapshot(), Restore::Silent, &mut log);
    client.apply(&mut log);
    assert_eq!((log.calls().as_str(), active(&client).as_str()), ("", "Q"));
    client.resume::<O>();
    client.apply(&mut log);
    assert_eq!(active(&client), "O X B Y C");
}

#[test]
fn a_silent_restore_starts_the_timers_of_new_states() {
    let (mut client, mut log) = (Soldier::default(), Log { now: 5.0, ..Log::default() });
    client.restore_compact(&at!(Soldier, Wait).compact_snapshot(), Restore::Silent, &mut log);
    log.now = 6.0;
    client.update(&mut log);
    assert_eq!(log.calls(), "?Q +Q0");
}

#[test]
fn three_composites_take_two_bytes_beside_the_seven_of_the_header() {
    assert_eq!(CompactSnapshot::<Fsm>::LENGTH, 9);
    let error = Fsm::default().compact_snapshot().bytes_into(&mut [0; 8]).unwrap_err();
    assert_eq!(error, SnapshotError::BufferTooSmall { needed: 9 });
}

#[test]
fn each_fault_has_its_error() {
    let error = |bytes: &[u8]| CompactSnapshot::<Fsm>::from_bytes(bytes).unwrap_err();
    let good = bytes(&at!(Fsm, B));
    let with = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
    (0..good.len()).for_each(|cut| assert_eq!(error(&good[..cut]), SnapshotError::Truncated));
    assert_eq!(error(&[&good[..], &[0]].concat()), SnapshotError::TrailingBytes { length: 9 });
    assert_eq!(error(b"plain text"), SnapshotError::NotASnapshot);
    assert_eq!(error(&with(0, 0xC2)), SnapshotError::UnknownVersion(2));
    assert_eq!(error(&with(5, !good[5])), SnapshotError::Corrupt);
    assert_eq!(error(&bytes(&at!(Reordered, B))), SnapshotError::OtherTree);
    assert_eq!(error(&save(&Soldier::default())), SnapshotError::WrongKind(SnapshotKind::Machine));
    let mut remembers_a_third = with(5, 0xFF);
    reseal_compact(&mut remembers_a_third);
    assert_eq!(error(&remembers_a_third), SnapshotError::Malformed);
}

#[test]
fn serde_embeds_it_and_checks_it() {
    let packet = (7, at!(Fsm, B).compact_snapshot());
    let text = serde_json::to_string(&packet).unwrap();
    assert_eq!(serde_json::from_str::<(u8, CompactSnapshot<Fsm>)>(&text).unwrap(), packet);
    let error = serde_json::from_str::<(u8, CompactSnapshot<Reordered>)>(&text).unwrap_err();
    assert!(error.to_string().starts_with("the snapshot was made from another tree of states"));
}
