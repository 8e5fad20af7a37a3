//! All that a machine stores.

use core::fmt;

use super::layout::Layout;
use super::store::Store;

/// The one field of every machine. Its derives let those on a machine pass through: `S` is a
/// parameter only so that they bound it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Parts<M: Layout, S = Store<M>> {
    /// What handles can change.
    pub store: S,
    /// A field for each state.
    pub states: M::States,
}

impl<M: Layout> Parts<M> {
    /// A machine that has not been entered.
    #[inline]
    pub const fn new(states: M::States, observer: M::Watcher) -> Self {
        Self { store: Store::new(observer), states }
    }
}

impl<M: Layout<States: fmt::Debug>> fmt::Debug for Parts<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entry(&"active", &self.store).entry(&"states", &self.states).finish()
    }
}

/// Leads from a machine to its one field.
pub trait Stored: Layout {
    /// That field.
    fn parts(&self) -> &Parts<Self>;

    /// That field.
    fn parts_mut(&mut self) -> &mut Parts<Self>;
}
