//! What these tests share.

use hfsm::{Kind, Machine, StateId};
use proptest::test_runner::{Config, RngSeed};

/// The same cases in every run, and no files of failures.
pub fn seeded(seed: u64) -> Config {
    Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// An active composite has one active sub-state, an active orthogonal all, and any other state none.
pub fn assert_legal<M: Machine>(fsm: &M) {
    assert_eq!(fsm.is_active_id(StateId::ROOT), fsm.is_entered());
    for state in M::TREE.iter() {
        let expected = match state.kind() {
            _ if !fsm.is_active_id(state.id()) => 0,
            Kind::Composite => 1,
            _ => state.children().count(),
        };
        let active = state.children().filter(|child| fsm.is_active_id(child.id()));
        assert_eq!(active.count(), expected, "active sub-states of {state}");
    }
}
