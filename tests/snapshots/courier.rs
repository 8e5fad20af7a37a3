//! A machine with all that only version 2 holds. A committed sample was made from it, so its states and their
//! fields must stay as they are.

use hfsm::prelude::*;
use hfsm::{Request, StateId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde::{Deserialize, Serialize};

use crate::support::{
    A, B, C, D, Log, Q, X, Y, active, assert_legal, load, mended, refusal, reseal, save, seeded,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ev {
    Order(u8),
    Call { from: String },
    Arrive,
    Crash,
}

#[hfsm::machine(context = Log, event = Ev, snapshot, defer = 3, queue = 2, completion, scoped(Delivery, Parked), transitions {
    Q { Ev::Order(parcel) => Delivery { parcel: *parcel, stops: vec![] } }
    Delivery { Ev::Crash => force Q, after(3.0) => Q }
    A { Ev::Order(_) | Ev::Call { .. } => defer, Ev::Arrive => Parked(1), after(cx.now % 1.0) => B }
    B { Ev::Call { from } then cx.calls.push(from.clone()), after(0.25) => raise(Ev::Arrive), Ev::Arrive => A }
    C { Ev::Call { .. } => D, after(0.5) then cx.calls.push("idle".into()) }
    D { after(0.5) if cx.now > 1.5 => C }
})]
#[derive(Clone, Debug, PartialEq)]
pub type Courier =
    CompositeRoot<Q, Orthogonal<Delivery, Composite<X, A, B, Parked>, Composite<Y, C, D>>>;

#[hfsm::states(Courier, derive(Clone, Debug, PartialEq, Serialize, Deserialize))]
mod states {
    use super::*;

    #[no_default]
    pub struct Delivery {
        pub parcel: u8,
        pub stops: Vec<u8>,
    }

    pub struct Parked(pub u8);

    impl State for Parked {
        fn enter(&self, scope: &mut Scope) {
            scope.ancestor_mut::<Delivery>(self).stops.push(self.0);
        }
        fn transition(control: &mut Control) {
            control.succeed();
        }
    }
}
pub use states::*;

/// With a scoped value, the timers of rows, events that one lane has had, and a forced request.
pub fn on_the_way() -> Courier {
    let (mut fsm, log) = (Courier::default(), &mut Log { now: 0.25, ..Log::default() });
    for event in [Ev::Order(7), Ev::Order(8), Ev::Call { from: "depot".into() }] {
        _ = fsm.react(&event, log);
    }
    fsm.change_to_with::<Parked>(Parked(4));
    fsm.force::<Parked>();
    fsm
}

#[derive(Clone, Debug)]
enum Call {
    React(Ev),
    Request(Request, u16),
    Force,
    Update,
    Leave,
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let events =
        vec![Ev::Order(1), Ev::Order(2), Ev::Call { from: "home".into() }, Ev::Arrive, Ev::Crash];
    let kinds = vec![Request::ChangeTo, Request::Reenter, Request::Resume, Request::Schedule];
    let call = prop_oneof![
        12 => select(events).prop_map(Call::React),
        3 => (select(kinds), 0..10_u16).prop_map(|(kind, id)| Call::Request(kind, id)),
        1 => Just(Call::Force),
        6 => Just(Call::Update),
        1 => Just(Call::Leave),
    ];
    vec(call, 0..24)
}

/// The trace, with each outcome and deadline.
fn run(fsm: &mut Courier, log: &mut Log, calls: &[Call]) -> String {
    for call in calls {
        log.now += 0.125;
        let outcome = match call {
            Call::React(event) => Some(fsm.react(event, log)),
            Call::Update => Some(fsm.update(log)),
            &Call::Request(kind, id) => fsm.request(kind, StateId::new(id)).ok().and(None),
            Call::Force => {
                fsm.force::<B>();
                None
            }
            Call::Leave => {
                fsm.leave(log);
                None
            }
        };
        log.calls.push(format!("{outcome:?} {:?}", fsm.next_due(log)));
        assert_legal(fsm);
    }
    log.calls()
}

fn after(calls: &[Call]) -> (Courier, Log) {
    let (mut fsm, mut log) = (Courier::default(), Log::default());
    run(&mut fsm, &mut log, calls);
    (fsm, log)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_restored_machine_goes_on_as_the_saved_one(saved in calls(), other in calls(), then in calls()) {
        let ((mut fsm, mut log), (mut copy, _)) = (after(&saved), after(&other));
        let (bytes, mut copy_log) = (fsm.snapshot(&log).unwrap(), Log { calls: vec![], ..log });
        copy.restore(&bytes, Restore::Silent, &mut copy_log).unwrap();
        assert_eq!((&copy, copy.snapshot(&log).unwrap()), (&fsm, bytes));
        assert_eq!(run(&mut copy, &mut copy_log, &then), run(&mut fsm, &mut log, &then));
    }

    #[test]
    fn a_late_joiner_has_the_same_values_events_and_deadline(saved in calls(), other in calls()) {
        let ((server, mut log), (mut client, _)) = (after(&saved), after(&other));
        client.restore(&server.snapshot(&log).unwrap(), Restore::WithCallbacks, &mut log).unwrap();
        let view = |fsm: &Courier| {
            let parcel = fsm.active_state::<Delivery>().map(|delivery| delivery.parcel);
            (active(fsm), parcel, fsm.active_state::<Parked>().cloned(), fsm.deferred_events(), fsm.next_due(&log))
        };
        assert_eq!(view(&client), view(&server));
    }

    #[test]
    fn altered_bytes_with_a_good_checksum_are_refused_or_give_a_working_machine(
        saved in calls(),
        then in calls(),
        changes in vec((any::<Index>(), prop_oneof![0..40_u8, any::<u8>()]), 1..4),
        by_name: bool,
        how in select(vec![Restore::Silent, Restore::WithCallbacks]),
    ) {
        let (before, mut log) = after(&saved);
        let (mut bytes, mut fsm) = (before.snapshot(&log).unwrap(), before.clone());
        bytes[6] ^= u8::from(by_name);
        for (at, byte) in changes {
            *at.get_mut(&mut bytes[14..]) = byte;
        }
        reseal(&mut bytes);
        _ = hfsm::describe_snapshot(&bytes);
        if fsm.restore_mended(&bytes, how, &mut log).is_err() {
            assert_eq!(fsm, before);
        }
        run(&mut fsm, &mut log, &then);
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Note(u8);
impl<M: Machine> State<M, Log> for Note {}

#[derive(Serialize, Deserialize)]
struct Needy(u8);
impl<M: Machine> State<M, Log> for Needy {}

#[test]
fn a_state_can_become_scoped_or_lasting() {
    #[hfsm::machine(context = Log, snapshot)]
    type Lasting = CompositeRoot<Q, Note>;
    #[hfsm::machine(context = Log, snapshot, scoped(Note))]
    type Scoped = CompositeRoot<Q, Note>;

    let mut fsm = Lasting::default();
    fsm.state_mut::<Note>().0 = 5;
    assert_eq!(load::<Lasting>(&save(&load::<Scoped>(&save(&fsm)))).state::<Note>().0, 0);
    fsm.change_to::<Note>();
    fsm.apply(&mut Log::default());
    assert_eq!(load::<Lasting>(&save(&load::<Scoped>(&save(&fsm)))).state::<Note>().0, 5);
}

#[test]
fn a_scoped_head_that_is_added_needs_a_default() {
    #[hfsm::machine(context = Log, snapshot)]
    type Old = CompositeRoot<A, Q>;
    #[hfsm::machine(context = Log, snapshot, scoped(Note))]
    type Noted = CompositeRoot<Q, Composite<Note, A>>;
    #[hfsm::machine(context = Log, snapshot, scoped(Needy))]
    type Wanting = CompositeRoot<Q, Composite<Needy, A>>;

    let mut old = Old::default();
    old.enter(&mut Log::default());
    assert_eq!(load::<Noted>(&save(&old)).state::<Note>().0, 0);
    assert_eq!(
        refusal::<Wanting>(&save(&old)),
        "the saved data of `Needy` does not fit its present type"
    );
}

#[test]
fn deferred_events_need_their_room() {
    #[hfsm::machine(context = Log, event = u8, snapshot, defer = 2, transitions { A { _ => defer } })]
    type Roomy = CompositeRoot<A>;
    #[hfsm::machine(context = Log, event = u8, snapshot, defer = 1)]
    type Tight = CompositeRoot<A>;

    let mut fsm = Roomy::default();
    (0..2).for_each(|event| _ = fsm.react(&event, &mut Log::default()));
    assert_eq!(
        refusal::<Tight>(&save(&fsm)),
        "the machine's option `defer` does not allow what is saved for `Tight`"
    );
    let (tight, changes) = mended::<Tight>(&save(&fsm));
    assert_eq!((tight.deferred_events(), changes), (1, vec!["a deferred event of `Tight`".into()]));
}
