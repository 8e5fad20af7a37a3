use heap_counter::Heap;
use hfsm::prelude::*;
use hfsm::{Observer, Record};

use crate::soldier::{Chase, Done, Finished, Patrol, Soldier, Walk};
use crate::support::{A, B, C, D, Log, O, P, Q, X, Y, active, at, load, save};

#[hfsm::machine(context = Log, snapshot, observer = Lines)]
type Fsm = CompositeRoot<Q, Orthogonal<O, Composite<X, A, B>, Composite<Y, C, D>>>;

#[derive(Default)]
struct Lines(Vec<String>);

impl Observer for Lines {
    fn observe(&mut self, record: &Record<'_>) {
        self.0.push(record.to_string());
    }
}

#[test]
fn a_rollback_replays_the_same_trace() {
    let ticks = |fsm: &mut Soldier, log: &mut Log| {
        for _ in 0..10 {
            log.now += 0.3;
            fsm.update(log);
        }
        log.calls()
    };
    let (mut fsm, mut log) = (at!(Soldier, Walk), Log::default());
    let bytes = save(&fsm);
    assert_eq!(ticks(&mut fsm, &mut log), "chase:Some(7) ?Q +Q0");
    let end = fsm.clone();

    log.now = 0.0;
    fsm.restore(&bytes, Restore::Silent, &mut log).unwrap();
    assert_eq!(ticks(&mut fsm, &mut log), "chase:Some(7) ?Q +Q0");
    assert_eq!(fsm, end);
}

#[test]
fn a_late_joiner_enters_with_the_restored_data_and_no_guards() {
    let (mut client, mut log) = (Fsm::default(), Log::default());
    client.restore(&save(&at!(Fsm, B, D)), Restore::WithCallbacks, &mut log).unwrap();
    assert_eq!(log.calls(), "+O2 +X2 +B2 +Y2 +D1");
    assert_eq!(active(&client), "O X B Y D");
}

#[test]
fn only_what_differs_leaves_with_old_data_and_enters_with_new() {
    let (mut fsm, mut log) = (at!(Fsm, A, A, A), Log::default());
    let bytes = save(&at!(Fsm, B, D));
    fsm.restore(&bytes, Restore::WithCallbacks, &mut log).unwrap();
    assert_eq!(log.calls(), "-A3 +B2 -C3 +D1");
    assert_eq!(save(&fsm), bytes);
}

#[test]
fn the_snapshot_of_a_new_machine_leaves_every_state() {
    let (mut fsm, mut log) = (at!(Fsm, B), Log::default());
    fsm.restore(&save(&Fsm::default()), Restore::WithCallbacks, &mut log).unwrap();
    assert_eq!(log.calls(), "-B1 -X1 -C1 -Y1 -O1");
    assert!(!fsm.is_entered());
}

#[test]
fn the_observer_sees_a_restore() {
    let mut fsm = at!(Fsm, A);
    fsm.observer_mut().0.clear();
    fsm.restore(&save(&at!(Fsm, B)), Restore::WithCallbacks, &mut Log::default()).unwrap();
    fsm.restore(&save(&at!(Fsm, Q)), Restore::Silent, &mut Log::default()).unwrap();
    let nothing = format!("end: {}", at!(Fsm, Q).apply(&mut Log::default()));
    let loud = ["begin restore", "switch A -> B", "leave A", "enter B", "end: changed"];
    assert_eq!(fsm.observer().0, [&loud[..], &["begin restore", &nothing]].concat());
}

#[test]
fn history_survives() {
    let mut fsm: Fsm = load(&save(&at!(Fsm, B, Q)));
    fsm.resume::<O>();
    fsm.apply(&mut Log::default());
    assert_eq!(active(&fsm), "O X B Y C");
}

#[test]
fn a_pending_request_survives_with_its_payload() {
    let (mut fsm, mut log) = (at!(Soldier, Q), Log::default());
    fsm.change_to_with::<Chase>(42);
    load::<Soldier>(&save(&fsm)).apply(&mut log);
    assert_eq!(log.calls(), "-Q1 chase:Some(42)");
}

#[test]
fn a_restore_drops_the_requests_made_since() {
    let mut fsm = at!(Soldier, P);
    let before = fsm.clone();
    fsm.change_to_with::<Chase>(42);
    fsm.restore(&save(&before), Restore::Silent, &mut Log::default()).unwrap();
    assert_eq!(fsm, before);
}

#[test]
fn a_branch_that_has_succeeded_still_has() {
    let (mut fsm, mut log) = (at!(Soldier, Done), Log::default());
    assert!(!fsm.react(&(), &mut log).succeeded());
    let mut fsm: Soldier = load(&save(&fsm));
    fsm.change_to::<Finished>();
    assert!(fsm.update(&mut log).succeeded());
}

#[test]
fn a_plan_ends_as_saved_though_its_head_plans_in_enter() {
    let (mut server, mut log) = (at!(Soldier, Walk), Log { now: 0.5, ..Log::default() });
    server.update(&mut log);
    let mut client = Soldier::default();
    client.restore(&server.snapshot(&log).unwrap(), Restore::WithCallbacks, &mut log).unwrap();
    assert_eq!(format!("{:?}", client.plan::<Patrol>()), "[(Chase, Resume, Wait)]");
    assert_eq!(client, server);
}

#[test]
fn nothing_allocates() {
    let Some(heap) = Heap::alone() else { return };
    let (server, mut client, mut log) = (at!(Soldier, Walk), Soldier::default(), Log::default());
    let counted = heap.count(|| {
        let mut buffer = [0; 512];
        let bytes = server.snapshot_into(&mut buffer, &log).unwrap();
        client.restore(bytes, Restore::WithCallbacks, &mut log).unwrap();
        let bytes = server.compact_snapshot().bytes_into(&mut buffer).unwrap();
        let compact = hfsm::CompactSnapshot::from_bytes(bytes).unwrap();
        client.restore_compact(&compact, Restore::Silent, &mut log);
    });
    assert_eq!((counted.allocations, active(&client)), (0, active(&server)));
}
