//! Machines of unusual size and shape.

use hfsm::prelude::*;
use hfsm::{CompactSnapshot, Kind, Request};
use serde::{Deserialize, Serialize};

use crate::support::{Log, active};

#[derive(Default, Serialize, Deserialize)]
struct N<const A: u8, const B: u8>;

impl<M: Machine, const A: u8, const B: u8> State<M, Log> for N<A, B> {}

macro_rules! wide {
    ($($a:literal)+) => {
        #[hfsm::machine(context = Log, snapshot)]
        type Leaves = CompositeRoot<$(
            N<$a, 0>, N<$a, 1>, N<$a, 2>, N<$a, 3>, N<$a, 4>,
            N<$a, 5>, N<$a, 6>, N<$a, 7>, N<$a, 8>, N<$a, 9>,
        )+>;

        #[hfsm::machine(context = Log, snapshot)]
        type Regions = CompositeRoot<$(
            Composite<_, N<$a, 0>>, Composite<_, N<$a, 1>>, Composite<_, N<$a, 2>>,
            Composite<_, N<$a, 3>>, Composite<_, N<$a, 4>>, Composite<_, N<$a, 5>>,
            Composite<_, N<$a, 6>>, Composite<_, N<$a, 7>>, Composite<_, N<$a, 8>>,
            Composite<_, N<$a, 9>>,
        )+>;
    };
}

wide!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29);

fn visit_save_and_load_300<M: Snapshots<Log> + Default>() {
    let (mut fsm, mut full, mut compact) = (M::default(), M::default(), M::default());
    let (log, mut visited) = (&mut Log::default(), 0);
    for leaf in M::TREE.iter().filter(|state| state.kind() == Kind::Leaf) {
        fsm.request(Request::ChangeTo, leaf.id()).unwrap();
        fsm.apply(log);
        full.restore(&fsm.snapshot(log).unwrap(), Restore::Silent, log).unwrap();
        let bytes: Vec<_> = fsm.compact_snapshot().bytes().collect();
        compact.restore_compact(
            &CompactSnapshot::from_bytes(&bytes).unwrap(),
            Restore::Silent,
            log,
        );
        assert_eq!([active(&full), active(&compact)], [leaf.name(); 2]);
        assert_eq!(
            [full.compact_snapshot(), compact.compact_snapshot()],
            [fsm.compact_snapshot(); 2]
        );
        visited += 1;
    }
    assert_eq!(visited, 300);
}

#[test]
fn three_hundred_leaves() {
    visit_save_and_load_300::<Leaves>();
}

#[test]
fn three_hundred_regions() {
    visit_save_and_load_300::<Regions>();
}

#[test]
fn a_context_can_borrow_and_a_state_can_own_heap_data() {
    struct Frame<'a>(&'a str);

    #[hfsm::machine(context = Frame<'_>, snapshot)]
    type Fsm = CompositeRoot<Heard>;

    #[derive(Default, Serialize, Deserialize)]
    struct Heard(String);

    impl State<Fsm, Frame<'_>> for Heard {
        fn update(&mut self, _: &mut Scope<Fsm>, frame: &mut Frame<'_>) {
            self.0 += frame.0;
        }
    }

    let (mut old, mut new, text) = (Fsm::default(), Fsm::default(), "long ".repeat(10_000));
    old.update(&mut Frame(&text));
    new.restore(&old.snapshot(&Frame("")).unwrap(), Restore::Silent, &mut Frame("")).unwrap();
    assert_eq!(new.state::<Heard>().0, text);
}

#[test]
fn the_option_adds_no_byte_to_a_machine() {
    #[hfsm::machine(context = Log)]
    type Without = CompositeRoot<N<0, 0>, N<0, 1>>;
    #[hfsm::machine(context = Log, snapshot)]
    type With = CompositeRoot<N<0, 0>, N<0, 1>>;
    assert_eq!(size_of::<With>(), size_of::<Without>());
}
