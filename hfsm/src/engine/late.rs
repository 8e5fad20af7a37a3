//! Gives `transition` to the states that were silenced by a head whose move was then refused.

use super::dispatch::Dispatch;
use crate::rules::{Layout, NONE, Parts, Regions, Tables};

/// Asks the active states that `silenced`, a copy of the flags, says were not asked.
pub fn ask_late<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    silenced: &<M as Layout>::Flags,
    context: &mut C,
) {
    // Regions are numbered outermost first, and those below a head are one range.
    let (mut region, mut asked_until) = (0, 0);
    while let Some(row) = M::REGIONS.get(region) {
        if Regions::<M>::was_silenced(silenced, region) {
            asked_until = row.end();
        }
        let child = parts.store.regions.active(region);
        let stops = child != NONE && region < asked_until && M::call_transition(parts, region, child, context);
        region = if stops { M::regions_below(M::node_at(region, child)).end.max(region + 1) } else { region + 1 };
    }
}
