//! What every callback's handle is made from.

use super::bits::Words;
use super::forecast::Journey;
use super::shape::Child;
use super::store::Store;
use crate::{Callback, Machine, Record, Scope, Select, StateId};

/// All of a [`Scope`] but the heads, which generated code borrows.
pub struct Setting<'a, M: Machine> {
    pub(crate) active: &'a M::Bits,
    pub(crate) store: &'a mut Store<M>,
    /// The switch under way, in `enter` and `leave`.
    pub(crate) journey: Option<&'a Journey<M>>,
    pub(crate) caller: M::Caller,
}

impl<'a, M: Machine> Setting<'a, M> {
    #[inline(always)]
    pub(crate) fn new(active: &'a M::Bits, store: &'a mut Store<M>) -> Self {
        Self { active, store, journey: None, caller: Words::ZERO }
    }

    #[inline(always)]
    pub(super) fn into_scope(self) -> Scope<'a, M> {
        Scope { setting: self, heads: Default::default() }
    }

    /// The state being called. Known only if there is an observer.
    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "the word is a `u16`")]
    pub(crate) fn caller(&self) -> StateId {
        StateId::new(self.caller.word(0) as u16)
    }

    /// Notes which state is about to be called, and tells the observer.
    #[inline(always)]
    pub(super) fn announce(&mut self, id: StateId, callback: Callback) {
        self.caller.set_word(0, id.index() as u64);
        if M::OBSERVED && !M::TREE.at(id).is_headless() {
            self.store.observe(|info| Record::Callback { state: info(id), callback });
        }
    }

    /// Asks the head of a `Selectable` for its sub-state.
    #[inline(always)]
    pub fn select<S: Select<M, C>, C: ?Sized>(
        self,
        head: &mut S,
        heads: M::Heads<'a>,
        context: &mut C,
    ) -> Child {
        head.select(&Scope { setting: self, heads }, context).child
    }
}
