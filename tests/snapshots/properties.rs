use hfsm::prelude::*;
use hfsm::{CompactSnapshot, Request, StateId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::soldier::{Chase, Soldier};
use crate::support::{Log, assert_legal, reseal, reseal_compact, seeded};

#[derive(Clone, Debug)]
enum Call {
    Request(Request, u16),
    Chase(u16),
    Update,
    React,
    Leave,
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    use Request::{
        ChangeTo, Randomize, Reenter, Restart, Resume, ResumeShallow, Schedule, Utilize,
    };
    let kinds =
        vec![ChangeTo, Reenter, Resume, ResumeShallow, Schedule, Restart, Utilize, Randomize];
    let ids = 0..u16::try_from(Soldier::TREE.id_count()).unwrap();
    let call = prop_oneof![
        10 => (select(kinds), ids).prop_map(|(kind, id)| Call::Request(kind, id)),
        1 => any::<u16>().prop_map(Call::Chase),
        6 => Just(Call::Update),
        2 => Just(Call::React),
        1 => Just(Call::Leave),
    ];
    vec(call, 0..24)
}

fn run(fsm: &mut Soldier, log: &mut Log, calls: &[Call]) -> String {
    for call in calls {
        log.now += 0.1;
        match *call {
            Call::Request(kind, id) => drop(fsm.request(kind, StateId::new(id))),
            Call::Chase(enemy) => fsm.change_to_with::<Chase>(enemy),
            Call::Update => drop(fsm.update(log)),
            Call::React => drop(fsm.react(&(), log)),
            Call::Leave => fsm.leave(log),
        }
        assert_legal(fsm);
    }
    log.calls()
}

fn after(calls: &[Call]) -> (Soldier, Log) {
    let (mut fsm, mut log) = (Soldier::default(), Log::default());
    run(&mut fsm, &mut log, calls);
    (fsm, log)
}

/// The states that record their calls and are active in `fsm` but not in `other`.
fn only_in(fsm: &Soldier, other: &Soldier) -> Vec<&'static str> {
    let states = fsm.active_states().filter(|state| !other.is_active_id(state.id()));
    sorted(states.map(hfsm::StateInfo::name).filter(|name| name.len() == 1))
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_restored_machine_goes_on_as_the_saved_one(saved in calls(), other in calls(), then in calls()) {
        let ((mut fsm, mut log), (mut copy, _)) = (after(&saved), after(&other));
        let (bytes, mut copy_log) = (fsm.snapshot(&log).unwrap(), Log { calls: vec![], ..log });
        copy.restore(&bytes, Restore::Silent, &mut copy_log).unwrap();
        assert_eq!(copy, fsm);
        assert_eq!(copy.snapshot(&log).unwrap(), bytes);
        assert_eq!(run(&mut copy, &mut copy_log, &then), run(&mut fsm, &mut log, &then));
    }

    #[test]
    fn callbacks_run_for_exactly_what_differs(saved in calls(), other in calls(), compact: bool) {
        let ((server, mut log), (before, _)) = (after(&saved), after(&other));
        let mut client = before.clone();
        if compact {
            let bytes: Vec<_> = server.compact_snapshot().bytes().collect();
            let snapshot = CompactSnapshot::from_bytes(&bytes).unwrap();
            client.restore_compact(&snapshot, Restore::WithCallbacks, &mut log);
        } else {
            client.restore(&server.snapshot(&log).unwrap(), Restore::WithCallbacks, &mut log).unwrap();
        }
        let marked = |mark| sorted(log.calls.iter().filter_map(|call| call.strip_prefix(mark)?.get(..1)));
        assert_eq!(marked('-'), only_in(&before, &server));
        assert_eq!(marked('+'), only_in(&server, &before));
        assert_eq!(client.compact_snapshot(), server.compact_snapshot());
    }

    #[test]
    fn arbitrary_bytes_are_refused(bytes in vec(any::<u8>(), 0..64), start in select(vec![&b""[..], b"\xC1", b"HFSM\x01\x01"])) {
        let (bytes, mut fsm) = ([start, &bytes].concat(), Soldier::default());
        assert!(fsm.restore(&bytes, Restore::Silent, &mut Log::default()).is_err());
        assert!(CompactSnapshot::<Soldier>::from_bytes(&bytes).is_err());
        assert_eq!(fsm, Soldier::default());
    }

    #[test]
    fn altered_bytes_with_a_good_checksum_are_refused_or_give_a_working_machine(
        saved in calls(),
        then in calls(),
        changes in vec((any::<Index>(), prop_oneof![0..20_u8, any::<u8>()]), 1..4),
        by_name: bool,
    ) {
        let (before, mut log) = after(&saved);
        let mut bytes = before.snapshot(&log).unwrap();
        let mut compact: Vec<_> = before.compact_snapshot().bytes().collect();
        // Another fingerprint sends the restore through the names.
        bytes[6] ^= u8::from(by_name);
        for (at, byte) in changes {
            *at.get_mut(&mut bytes[14..]) = byte;
            *at.get_mut(&mut compact[5..]) = byte;
        }
        reseal(&mut bytes);
        reseal_compact(&mut compact);

        _ = hfsm::describe_snapshot(&bytes);
        let mut fsm = before.clone();
        if fsm.restore(&bytes, Restore::WithCallbacks, &mut log).is_err() {
            assert_eq!(fsm, before);
        }
        assert_legal(&fsm);
        run(&mut fsm, &mut log, &then);
        if let Ok(snapshot) = CompactSnapshot::from_bytes(&compact) {
            fsm.restore_compact(&snapshot, Restore::WithCallbacks, &mut log);
            assert_legal(&fsm);
            run(&mut fsm, &mut log, &then);
        }
    }
}
