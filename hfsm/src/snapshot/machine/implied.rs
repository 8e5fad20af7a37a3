//! What version 1 has no bytes for, and so is inferred from the rest.

use crate::rules::{NONE, Steps, Store, Tables, Words, steps_of};
use crate::{Kind, Machine, StateId};

pub fn infer<M: Machine>(store: &mut Store<M>) {
    for state in M::TREE.iter().filter(|state| M::COMPLETES && state.kind() == Kind::Orthogonal) {
        let (id, node, reports) = (state.id(), M::node(state.id()), &mut store.reports);
        // The successes of the branches stay until their head has acted on them.
        let has_joined =
            Store::<M>::branches_of(id).all(|branch| reports.finished.contains(branch));
        reports.kept_successes.assign(id.index(), has_joined && store.regions.is_active_id(id));
        // Only composites have saved choices.
        let is_reset = M::regions_below(node)
            .all(|region| M::is_branch(region) || reports.resets.0.contains(region));
        reports.resets.0.assign(node.below(), is_reset);
    }
    for &(head, _) in M::PLANS {
        let left_over = has_left(store, head);
        store.steps.slots_mut()[steps_of::<M>(head)]
            .iter_mut()
            .flatten()
            .for_each(|step| step.left_over = left_over);
    }
}

fn has_left<M: Machine>(store: &Store<M>, head: StateId) -> bool {
    let mut below = M::regions_below(M::node(head));
    !store.regions.is_active_id(head)
        && below.any(|region| store.regions.remembered(region) != NONE)
}
