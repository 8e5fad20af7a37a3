//! Keeps count of what the guards have said in one settling.

use crate::guard::Answer;
use crate::rules::{Child, Layout, Release, Store, Tables, Words};
use crate::{Callback, Guard, Machine, Outcome, Record};

/// What the guards have said so far.
pub struct Asking<M: Layout> {
    /// The guards that have agreed, and are not asked again. Most settlings meet no guard, and `None`
    /// spares them the clearing.
    pub(super) agreed: Option<M::Guards>,
    pub(super) refusals: u32,
    pub(super) outcome: Outcome,
}

impl<M: Layout> Asking<M> {
    pub(super) const NEW: Self = Self { agreed: None, refusals: 0, outcome: Outcome::NONE };

    /// Whether any guard has refused.
    #[inline]
    pub fn any_refused(&self) -> bool {
        self.refusals > 0
    }
}

impl<M: Machine> Asking<M> {
    /// Refuses, as a cancel would, the scoped sub-state `child` of `region`, which has no value.
    #[cold]
    pub fn lacks_value(&mut self, store: &mut Store<M>, region: usize, child: Child) -> bool {
        self.weigh_apart::<false>(store, region, child, Answer(Answer::CANCELLED));
        self.outcome |= Outcome::ERRORED;
        true
    }

    /// Whether the guard of `child` has yet to agree. Those of its region are numbered after `before`.
    #[inline(always)]
    pub fn is_due(&self, before: usize, child: Child) -> bool {
        match &self.agreed {
            None => true,
            Some(agreed) => !agreed.contains(before + child),
        }
    }

    /// Takes the answer of that guard, which with `LEAVES` is a `leave_guard`. Tells whether it did
    /// anything, in which case asking starts over.
    #[inline(always)]
    pub fn hear<const LEAVES: bool>(
        &mut self,
        guard: &mut Guard<'_, M>,
        before: usize,
        region: usize,
        child: Child,
    ) -> bool {
        if !M::OBSERVED && guard.answer.0 == 0 {
            return false;
        }
        self.take::<LEAVES>(guard.scope.store, before, region, child, guard.answer)
    }

    #[inline(always)]
    pub(super) fn take<const LEAVES: bool>(
        &mut self,
        store: &mut Store<M>,
        before: usize,
        region: usize,
        child: Child,
        answer: Answer,
    ) -> bool {
        let agrees = if !answer.has_acted() {
            true
        } else if M::IS_FLAT {
            self.weigh::<LEAVES>(store, region, child, answer)
        } else {
            self.weigh_apart::<LEAVES>(store, region, child, answer)
        };
        if agrees && M::IS_FLAT {
            self.agree(before + child);
        } else if agrees {
            self.agree_apart(before + child);
        }
        answer.has_acted()
    }

    #[inline(never)]
    fn agree_apart(&mut self, guard: usize) {
        self.agree(guard);
    }

    #[inline]
    pub(super) fn agree(&mut self, guard: usize) {
        // In an unoptimised build, `get_or_insert` would copy the whole set several times.
        if self.agreed.is_none() {
            self.agreed = Some(Words::ZERO);
        }
        if let Some(agreed) = &mut self.agreed {
            agreed.insert(guard);
        }
    }

    #[cold]
    #[inline(never)]
    fn weigh_apart<const LEAVES: bool>(
        &mut self,
        store: &mut Store<M>,
        region: usize,
        child: Child,
        answer: Answer,
    ) -> bool {
        self.weigh::<LEAVES>(store, region, child, answer)
    }

    /// Carries out what a guard did. Tells whether that counts as agreement, or else as refusal.
    #[inline(always)]
    fn weigh<const LEAVES: bool>(
        &mut self,
        store: &mut Store<M>,
        region: usize,
        child: Child,
        answer: Answer,
    ) -> bool {
        let (node, cancelled) = (M::node_at(region, child), answer.has(Answer::CANCELLED));
        let agrees = if LEAVES {
            store.regions.still_leaves(node, cancelled)
        } else {
            if !answer.has(Answer::MOVED | Answer::SCHEDULED) {
                store.regions.pin_passed(region);
            }
            store.regions.still_enters(node, answer.has(Answer::MOVED), cancelled)
        };
        self.outcome |= Outcome::CANCELLED.when(cancelled);
        if !agrees {
            self.refusals += 1;
            if Store::<M>::HAS_PAYLOADS {
                store.release_payloads(Release::Strays(None));
            }
            store.observe(|info| Record::Refusal {
                by: info(M::sub_state(region, child)),
                guard: if LEAVES { Callback::LeaveGuard } else { Callback::Substitute },
                cancelled,
            });
        }
        agrees
    }
}
