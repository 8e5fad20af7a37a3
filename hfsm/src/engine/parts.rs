//! What a machine stores.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::bits::Words;
use super::layout::Layout;
use super::pending::Pending;
use super::shape::TopRegion;
use super::store::{FieldsOf, Store};
use super::view::View;
use crate::Machine;

/// The one field of every machine.
pub struct Parts<M: Layout> {
    /// The active sub-state of each composite; none while the composite is inactive.
    pub(crate) active: M::Bits,
    pub(crate) store: Store<M>,
    /// Between calls, the owner's requests.
    pub(crate) pending: Pending<M>,
    pub(crate) states: M::States,
}

impl<M: Machine> Parts<M> {
    /// A machine that has not been entered.
    #[inline]
    pub const fn new(states: M::States, observer: M::Watcher) -> Self {
        Self { active: M::Bits::ZERO, store: Store::new(observer), pending: Pending::NONE, states }
    }

    /// Answers queries about the configuration.
    #[inline(always)]
    pub fn view(&self) -> View<'_, M> {
        View::new(&self.active, &self.store)
    }

    #[inline(always)]
    pub(crate) fn is_entered(&self) -> bool {
        TopRegion::is_entered::<M>(&self.active)
    }
}

impl<M: Layout> Parts<M> {
    fn all(&self) -> ([M::Bits; 3], &FieldsOf<M>, &M::States) {
        let [choices, marks] = self.pending.planes();
        ([self.active, choices, marks], &self.store.0, &self.states)
    }
}

// These let derives on a machine pass through.
impl<M: Layout<States: Clone>> Clone for Parts<M>
where
    FieldsOf<M>: Clone,
{
    fn clone(&self) -> Self {
        Self { store: self.store.clone(), states: self.states.clone(), ..*self }
    }
}

impl<M: Layout<States: Copy>> Copy for Parts<M> where FieldsOf<M>: Copy {}

impl<M: Layout<States: PartialEq>> PartialEq for Parts<M>
where
    FieldsOf<M>: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        self.all() == other.all()
    }
}

impl<M: Layout<States: Eq>> Eq for Parts<M> where FieldsOf<M>: Eq {}

impl<M: Layout<States: Hash>> Hash for Parts<M>
where
    FieldsOf<M>: Hash,
{
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.all().hash(hasher);
    }
}

impl<M: Machine<States: fmt::Debug>> fmt::Debug for Parts<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entry(&"active", &self.view()).entry(&"states", &self.states).finish()
    }
}
