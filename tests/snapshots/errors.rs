use hfsm::SnapshotError;
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use crate::soldier::{Soldier, Walk};
use crate::support::{Log, at, refusal, reseal, save};

#[test]
fn every_prefix_is_truncated() {
    let bytes = save(&at!(Soldier, Walk));
    for cut in 0..bytes.len() {
        assert_eq!(refusal::<Soldier>(&bytes[..cut]), "the snapshot is truncated");
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    let good = save(&at!(Soldier, Walk));
    for bit in 0..good.len() * 8 {
        let mut bytes = good.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let result = Soldier::default().restore(&bytes, Restore::Silent, &mut Log::default());
        assert!(result == Err(SnapshotError::Corrupt) || (bit < 14 * 8 && result.is_err()));
    }
}

#[test]
fn each_fault_of_the_envelope_has_its_message() {
    let good = save(&Soldier::default());
    let with = |at: usize, byte| {
        let mut bytes = good.clone();
        bytes[at] = byte;
        reseal(&mut bytes);
        refusal::<Soldier>(&bytes)
    };
    assert_eq!(with(0, b'P'), "these bytes are not a snapshot");
    assert_eq!(with(4, 2), "the snapshot has format version 2; this release reads 1");
    assert_eq!(with(5, 3), "this is another kind of snapshot: one of a chart");
    let compact: Vec<_> = Soldier::default().compact_snapshot().bytes().collect();
    assert_eq!(refusal::<Soldier>(&compact), "this is another kind of snapshot: a compact one");
    let longer = format!("the snapshot ends after {} bytes, but more follow", good.len());
    assert_eq!(refusal::<Soldier>(&[&good[..], &[0xFF]].concat()), longer);
}

#[test]
fn a_small_buffer_is_told_the_length_needed() {
    let (fsm, log) = (at!(Soldier, Walk), Log::default());
    let bytes = save(&fsm);
    let needed = bytes.len();
    for room in 0..needed {
        let error = fsm.snapshot_into(&mut vec![0; room], &log).unwrap_err();
        assert_eq!(error, SnapshotError::BufferTooSmall { needed });
    }
    assert_eq!(fsm.snapshot_into(&mut vec![0; needed], &log).unwrap(), bytes);
}

#[test]
fn a_state_that_fails_to_serialise_is_named() {
    #[hfsm::machine(snapshot)]
    type Fsm = CompositeRoot<Link>;

    #[derive(Default, Serialize, Deserialize)]
    enum Link {
        #[default]
        #[serde(skip)]
        Open,
    }
    impl State<Fsm> for Link {}

    let error = Fsm::default().snapshot(&()).unwrap_err();
    assert_eq!(error.to_string(), "the data of `Link` cannot be serialised");
}
