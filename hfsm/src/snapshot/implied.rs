//! What the format has no bytes for. A restore infers it from the rest, and a machine for which that would
//! come out wrong is not saved.

use super::SnapshotError;
use crate::rules::{FollowUps, NONE, Regions, Steps, Store, Tables, Words, steps_of};
use crate::{Kind, Machine, StateId, StateInfo};

/// Fails unless a restore would infer all this as it is.
pub fn check<M: Machine>(store: &Store<M>) -> Result<(), SnapshotError> {
    if store.queue.deferred() > 0 {
        return Err(SnapshotError::cannot_hold("deferred events", M::TREE.root()));
    }
    if !M::COMPLETES && !Store::<M>::HAS_PAYLOADS && M::OPENED.is_empty() && M::Forced::LENGTH == 0
    {
        return Ok(());
    }
    M::TREE.iter().try_for_each(|state| {
        lost(store, state).map_or(Ok(()), |what| Err(SnapshotError::cannot_hold(what, state)))
    })
}

fn lost<M: Machine>(store: &Store<M>, state: StateInfo<'_>) -> Option<&'static str> {
    let (id, regions, reports) = (state.id(), &store.regions, &store.reports);
    let region = M::node(id).region();
    let mut steps = store.steps.slots()[steps_of::<M>(id)].iter().flatten();
    if M::OPENED.contains(&id) && regions.is_active_id(id) {
        Some("a scoped value or the timer of an `after`")
    } else if store.forced.contains(id.index()) {
        Some("a pending `force`")
    } else if reports.kept_successes.contains(id.index()) != has_joined(store, state)
        || reports.kept_failures.contains(id.index())
        || reports.kept_origins.contains(id.index())
    {
        Some("a result whose move has been refused")
    } else if steps.any(|step| step.left_over != has_left(regions, id)) {
        Some("steps that were added to a plan after its head had left")
    } else if state.kind() == Kind::Orthogonal
        && reports.finished.contains(id.index())
        && regions.switches_below(M::node(id))
        && store.is_reset(id) != all_reset(store, id)
    {
        Some("a pending request into a branch that has succeeded")
    } else if M::is_branch(region) && regions.reenters(region) && regions.resumes(region) {
        Some("a pending `resume_with` for an active branch")
    } else {
        None
    }
}

/// Infers the results that are kept, and the orthogonals that the owner's requests start over.
pub fn restore<M: Machine>(store: &mut Store<M>) {
    for state in M::TREE.iter().filter(|_| M::COMPLETES) {
        let id = state.id();
        let (joined, reset) = (has_joined(store, state), all_reset(store, id));
        store.reports.kept_successes.assign(id.index(), joined);
        if state.kind() == Kind::Orthogonal {
            store.reports.resets.0.assign(M::node(id).below(), reset);
        }
    }
    store.reports.refused.0 = Words::ZERO;
}

/// Whether the steps in the plan of `head` count as left over from its last stay.
pub fn has_left<M: Machine>(regions: &Regions<M>, head: StateId) -> bool {
    let mut below = M::regions_below(M::node(head));
    !regions.is_active_id(head) && below.any(|region| regions.remembered(region) != NONE)
}

/// The successes of an orthogonal's branches stay until its head has acted on them.
fn has_joined<M: Machine>(store: &Store<M>, state: StateInfo<'_>) -> bool {
    let is_finished = |id| store.reports.finished.contains(id);
    state.kind() == Kind::Orthogonal
        && store.regions.is_active_id(state.id())
        && Store::<M>::branches_of(state.id()).all(is_finished)
}

/// Whether every composite below `id` has been asked to start over. Only composites have saved choices.
fn all_reset<M: Machine>(store: &Store<M>, id: StateId) -> bool {
    let mut below = M::regions_below(M::node(id));
    below.all(|region| M::is_branch(region) || store.reports.resets.0.contains(region))
}
