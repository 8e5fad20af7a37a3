//! Gives `transition` to the states that were silenced by a head whose move was then refused.

use super::dispatch::Dispatch;
use crate::rules::{NONE, Parts, Regions, Tables};

/// Asks the active states that `silenced`, a copy of the flags, says were not asked.
pub fn ask_late<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    silenced: &M::Flags,
    context: &mut C,
) {
    // Regions are numbered outermost first, and those below a head are one range.
    let (mut region, mut silenced_until) = (0, 0);
    while let Some(row) = M::REGIONS.get(region) {
        if Regions::<M>::was_silenced(silenced, region) {
            silenced_until = row.end();
        }
        let child = parts.store.regions.active(region);
        let is_asked = child != NONE && region < silenced_until;
        let stops = is_asked && M::call_transition(parts, region, child, context);
        region = if stops { M::end_of(region) } else { region + 1 };
    }
}
