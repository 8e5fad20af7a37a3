//! What the owner can read of a machine without running it.

use super::dispatch::Dispatch;
use crate::deadlines::earliest;
use crate::graph::Notes;
use crate::inspect::Inspector;
use crate::rules::{FIRST, FollowUps, NONE, Parts, Strategy, TOP, Tables};
use crate::{Clock, Graph, Instant, Span};

/// The body of `next_due`.
pub fn next_due<M: Dispatch<C>, C: Clock<Instant: Instant> + ?Sized>(
    parts: &Parts<M>,
    context: &C,
) -> Option<Span<C>> {
    let store = &parts.store;
    if store.regions.is_requested() || !store.queue.is_empty() || store.reports.any_untried() {
        return Some(C::Instant::ZERO);
    }
    let earliest = earliest(|deadlines| {
        for region in [TOP].into_iter().chain(0..M::REGIONS.len()) {
            let child = store.regions.active(region);
            if child != NONE {
                M::inspect::<false>(
                    region,
                    child,
                    &mut Inspector::Due(&parts.states, deadlines, context),
                );
            }
        }
    });
    let of_rows = M::earliest_row(parts, context);
    [earliest, of_rows]
        .into_iter()
        .flatten()
        .filter_map(C::Instant::decode_duration)
        .reduce(|one, other| if other < one { other } else { one })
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
