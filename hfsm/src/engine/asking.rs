//! Keeps count of what the guards have said in one settling.

use crate::guard::Answer;
use crate::rules::{Layout, Store, Tables, Words};
use crate::{Callback, Outcome, Record, StateId};

/// What the guards have said so far.
pub struct Asking<M: Layout> {
    /// The states that have agreed to enter, and are not asked again.
    pub(super) may_enter: M::Set,
    /// The same for leaving.
    pub(super) may_leave: M::Set,
    pub(super) refusals: u32,
    pub(super) outcome: Outcome,
}

impl<M: Layout> Asking<M> {
    pub(super) const NEW: Self = Self {
        may_enter: Words::ZERO,
        may_leave: Words::ZERO,
        refusals: 0,
        outcome: Outcome::NONE,
    };

    /// Takes the answer of a guard of the state `id`. Tells whether it did anything, in which case
    /// asking starts over.
    #[inline(always)]
    pub(super) fn hear<const LEAVES: bool>(
        &mut self,
        store: &mut Store<M>,
        id: StateId,
        Answer { moved, scheduled, cancelled, .. }: Answer,
    ) -> bool {
        if !(moved | scheduled | cancelled) {
            self.agreed::<LEAVES>().insert(id.index());
            return false;
        }
        if M::INLINES_REQUESTS {
            self.weigh::<LEAVES>(store, id, [moved, scheduled, cancelled]);
        } else {
            self.weigh_apart::<LEAVES>(store, id, [moved, scheduled, cancelled]);
        }
        true
    }

    #[inline]
    fn agreed<const LEAVES: bool>(&mut self) -> &mut M::Set {
        if LEAVES { &mut self.may_leave } else { &mut self.may_enter }
    }

    #[cold]
    #[inline(never)]
    fn weigh_apart<const LEAVES: bool>(
        &mut self,
        store: &mut Store<M>,
        id: StateId,
        did: [bool; 3],
    ) {
        self.weigh::<LEAVES>(store, id, did);
    }

    /// Counts what a guard did as agreement or as refusal.
    #[inline]
    fn weigh<const LEAVES: bool>(&mut self, store: &mut Store<M>, id: StateId, did: [bool; 3]) {
        let ([moved, scheduled, cancelled], node) = (did, M::node(id));
        let agrees = if LEAVES {
            store.regions.still_leaves(node, cancelled)
        } else {
            if !(moved || scheduled) {
                store.regions.pin_passed(node);
            }
            store.regions.still_enters(node, moved, cancelled)
        };
        self.outcome |= Outcome::CANCELLED.when(cancelled);
        if agrees {
            return self.agreed::<LEAVES>().insert(id.index());
        }
        self.refusals += 1;
        if Store::<M>::HAS_PAYLOADS {
            store.prune_payloads(None);
        }
        let guard = if LEAVES { Callback::LeaveGuard } else { Callback::Substitute };
        store.observe(|info| Record::Refusal { by: info(id), guard, cancelled });
    }
}
