//! Adds states to a set, with their ancestors.

use hfsm::Kind;

use crate::bits::Bits;
use crate::tables::Tables;

/// Adds `state` and its ancestors below `scope` to `set`. Gives the topmost of them.
#[inline]
pub(super) fn mark(tables: &Tables, set: &mut [u64], mut state: usize, scope: usize) -> usize {
    loop {
        set.add(state);
        let parent = tables.nodes[state].parent;
        if parent == scope {
            return state;
        }
        state = parent;
    }
}

/// Whether `state` can join `set` without a composite state, up to `scope`, getting two sub-states.
pub(super) fn is_free(tables: &Tables, set: &[u64], state: usize, scope: usize) -> bool {
    tables.chain(state).take_while(|&node| node != scope && !set.has(node)).all(|node| {
        let parent = tables.nodes[node].parent;
        tables.nodes[parent].kind != Kind::Composite || set.first_in(tables.below(parent)).is_none()
    })
}

/// Does [`mark`] if [`is_free`], and says whether.
pub(crate) fn mark_if_free(tables: &Tables, set: &mut [u64], state: usize, scope: usize) -> bool {
    let is_free = is_free(tables, set, state, scope);
    if is_free && state != scope {
        mark(tables, set, state, scope);
    }
    is_free
}
