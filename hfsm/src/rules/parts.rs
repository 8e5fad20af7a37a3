//! All that a machine stores.

use core::fmt;
use core::marker::PhantomData;

use super::layout::Layout;
use super::regions::Regions;
use super::store::Store;

/// The one field of every machine.
///
/// The fields' types are parameters so that derives on a machine pass through to them, and so that the
/// compiler need not work them out again at each of thousands of uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Parts<M: Layout, S = Store<M>, States = <M as Layout>::States> {
    /// What handles can change.
    pub store: S,
    /// A field for each state.
    pub states: States,
    of: PhantomData<fn() -> M>,
}

impl<M: Layout> Parts<M> {
    /// A machine that has not been entered.
    #[inline]
    pub const fn new(states: M::States, observer: M::Watcher) -> Self {
        Self { store: Store::new(observer), states, of: PhantomData }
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

    /// Calls [`Regions::choose`] for a region, and for those above it while that says so.
    ///
    /// `request` is the choice, shifted just far enough to make room for the number of regions, and the
    /// region. Calls that differ in only one argument can be merged.
    fn route(regions: &mut Regions<Self>, request: u32);
}
