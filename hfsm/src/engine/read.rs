//! What the owner can read of a machine without running it.

use super::dispatch::Dispatch;
use crate::graph::Notes;
use crate::inspect::Inspector;
use crate::rules::{FIRST, FollowUps, NONE, Parts, Strategy, TOP, Tables};
use crate::{Clock, Deadlines, Graph, Instant, Span};

/// The body of `next_due`.
pub fn next_due<M: Dispatch<C>, C: Clock<Instant: Instant> + ?Sized>(
    parts: &Parts<M>,
    context: &C,
) -> Option<Span<C>> {
    deadlines(parts, context).map_or(Some(C::Instant::ZERO), |deadlines| deadlines.earliest())
}

/// Those of the active states and their rows. `None` if the machine has work to do whatever the time.
#[inline]
pub fn deadlines<M: Dispatch<C>, C: ?Sized>(parts: &Parts<M>, context: &C) -> Option<Deadlines<C>> {
    let store = &parts.store;
    if store.regions.is_requested() || !store.queue.is_empty() || store.reports.any_untried() {
        return None;
    }
    let mut deadlines = Deadlines::NONE;
    for region in [TOP].into_iter().chain(0..M::REGIONS.len()) {
        let child = store.regions.active(region);
        if child != NONE {
            M::inspect::<false>(
                region,
                child,
                &mut Inspector::Due(&parts.states, &mut deadlines, context),
            );
        }
    }
    M::row_deadlines(parts, &mut deadlines, context);
    Some(deadlines)
}

/// The body of `graph`.
pub fn graph<M: Dispatch<C>, C: ?Sized>() -> Graph {
    let list = |id, notes: &mut Notes<'_>| {
        M::note_rows(id, notes);
        M::inspect::<true>(
            M::node(id).region(),
            M::node(id).child(),
            &mut Inspector::Arrows(notes),
        );
    };
    let initial = |id| {
        let region = M::node(id).below();
        let has_one =
            matches!(M::STRATEGIES.get(region), Some(Strategy::Initial | Strategy::Resumable));
        has_one.then(|| M::sub_state(region, FIRST))
    };
    Graph { tree: M::TREE, list, initial }
}
