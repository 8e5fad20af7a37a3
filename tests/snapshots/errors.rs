use heap_counter::Heap;
use hfsm::SnapshotError;
use hfsm::prelude::*;
use serde::{Deserialize, Serialize};

use crate::soldier::{Soldier, Walk};
use crate::support::{Log, at, refusal, reseal, save, try_load, try_save};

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
    assert_eq!(with(4, 3), "the snapshot has format version 3, which this release cannot read");
    assert_eq!(with(5, 2), "this is another kind of snapshot: one of a crowd");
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

#[test]
fn a_value_that_could_not_be_read_back_is_not_saved() {
    #[derive(Default, Serialize, Deserialize)]
    struct Lopsided {
        #[serde(rename(serialize = "level"))]
        height: u8,
    }

    assert_eq!(
        try_save(Lopsided::default()).unwrap_err().to_string(),
        "the data of `Holds<T>` cannot be serialised"
    );
}

#[derive(Default, Serialize, Deserialize)]
struct Chain(Vec<Chain>);

fn chain(links: usize) -> Chain {
    (1..links).fold(Chain::default(), |inner, _| Chain(vec![inner]))
}

#[test]
fn data_nests_256_deep() {
    // Each link is a newtype and a sequence.
    assert!(try_load::<Chain>(&try_save(chain(128)).unwrap()).is_ok());
    assert!(matches!(try_save(chain(129)), Err(SnapshotError::TooDeep(_))));
}

/// A snapshot of a `Holder` in this format version, whose state has these bytes.
fn forged(version: u8, data: &[u8]) -> Vec<u8> {
    let mut bytes = try_save(()).unwrap();
    // The checksum goes, the empty dictionary, and the state's id, length and one byte.
    bytes.truncate(bytes.len() - 4 - 4 - 3);
    let length = u32::try_from(data.len()).unwrap() << (version - 1);
    let length = [0, 7, 14, 21]
        .map(|shift| (length >> shift).to_le_bytes()[0] & 0x7F | if shift < 21 { 0x80 } else { 0 });
    let [before, after]: [&[u8]; 2] =
        if version == 1 { [&[0, 0, 0], &[0]] } else { [&[1 << 1], &[0; 4]] };
    bytes.extend([before, &length, data, after, &[0; 4]].concat());
    let whole = u32::try_from(bytes.len()).unwrap();
    bytes[4] = version;
    bytes[10..14].copy_from_slice(&whole.to_le_bytes());
    reseal(&mut bytes);
    bytes
}

#[test]
fn bytes_that_nest_without_end_are_refused() {
    assert!(
        try_load::<Chain>(&forged(1, &[1, 0])).is_ok()
            && try_load::<Chain>(&forged(2, &[0x81, 0x80])).is_ok()
    );
    let message = "the data of `Holds<T>` nests too deep: the limit is 256";
    let deep = forged(2, &vec![0x81; 1_000_000]);
    assert_eq!(try_load::<Chain>(&deep).err().unwrap(), message);
    assert_eq!(try_load::<()>(&deep).unwrap_err(), message);
    assert_eq!(hfsm::describe_snapshot(&deep).unwrap_err().to_string(), message);
    assert_eq!(try_load::<Chain>(&forged(1, &vec![1; 1_000_000])).err().unwrap(), message);
}

#[test]
fn a_length_that_lies_reserves_little() {
    let Some(heap) = Heap::alone() else { return };
    let bytes = forged(2, &[0x9A, 0x7F, 0xFF, 0xFF, 0xFF].repeat(100));
    let memory = heap.count(|| assert!(try_load::<Chain>(&bytes).is_err()));
    assert!(memory.allocated < 1 << 20, "{memory:?}");
}
