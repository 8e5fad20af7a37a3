//! Gives `transition` to the states that were silenced by a head whose move was then refused.

use super::dispatch::Dispatch;
use super::hooks::Transition;
use crate::StateId;
use crate::rules::{Parts, Regions, Tables};

/// Asks the active states below `id` that `silenced` has a flag for, and all below them.
pub fn ask_late<M: Dispatch<C>, C: ?Sized>(
    parts: &mut Parts<M>,
    silenced: &M::Flags,
    (id, is_asked): (StateId, bool),
    context: &mut C,
) {
    if is_asked && M::call_state(parts, id, Transition, context) == Some(true) {
        return;
    }
    let node = M::node(id);
    let is_asked = is_asked || Regions::<M>::was_silenced(silenced, node.below());
    for region in M::regions_of(node) {
        let id = M::sub_state(region, parts.store.regions.active(region));
        ask_late(parts, silenced, (id, is_asked), context);
    }
}
