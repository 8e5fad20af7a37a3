//! How long a payload lives.

use super::forecast::{Fate, Forecast};
use super::pending::Pending;
use super::shape::path;
use super::slots::Slots;
use super::store::Store;
use crate::{Machine, StateId};

impl<M: Machine> Store<M> {
    /// The payload slot of `target`, if it takes one.
    pub(crate) fn payload_slot(&mut self, target: StateId) -> Option<&mut Option<M::Payload>> {
        let index = M::PAYLOAD_TARGETS.iter().position(|&id| id == target)?;
        self.0.payloads.slots_mut().get_mut(index)
    }

    /// Lets go of each payload whose target no request leads to any more, or lies at or below
    /// `replaced`.
    #[inline(always)]
    pub(crate) fn prune_payloads(
        &mut self,
        active: &M::Bits,
        pending: &Pending<M>,
        replaced: Option<StateId>,
    ) {
        if const { M::PAYLOAD_TARGETS.is_empty() } {
            return;
        }
        self.release_payloads(|target| {
            let strays = path::<M>(target).any(|(region, child)| {
                let is_open = region.is_composite() && !region.is_top();
                is_open && region.get(active) != child && pending.choice(region) != child
            });
            strays || replaced.is_some_and(|above| M::TREE.at(above).contains(target))
        });
    }

    /// Lets go of each payload whose move an outer one has superseded. Until the guards have spoken,
    /// a cancel of the outer move could bring it back.
    #[inline(always)]
    pub(super) fn drop_superseded_payloads(&mut self, active: &M::Bits, pending: &Pending<M>) {
        for (slot, &target) in M::PAYLOAD_TARGETS.iter().enumerate() {
            if self.0.payloads.slots()[slot].is_some()
                && (Forecast { active, store: self, pending }).of(target) == Fate::Absent
            {
                self.release_payloads(|done| done == target);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn clear_payloads(&mut self) {
        if const { !M::PAYLOAD_TARGETS.is_empty() } {
            self.release_payloads(|_| true);
        }
    }

    /// Forgets all that belonged to requests which are now settled or abandoned.
    #[inline(always)]
    pub(crate) fn end_moves(&mut self) {
        self.clear_payloads();
        if const { !M::PLANS.is_empty() } {
            for step in self.0.steps.slots_mut().iter_mut().flatten() {
                (step.taken, step.lent) = (false, false);
            }
        }
    }

    /// A payload on loan from a plan's step goes back to it. Any other is dropped.
    fn release_payloads(&mut self, is_done: impl Fn(StateId) -> bool) {
        for (slot, &target) in self.0.payloads.slots_mut().iter_mut().zip(M::PAYLOAD_TARGETS) {
            let Some(payload) = slot.take_if(|_| is_done(target)) else { continue };
            let mut steps = self.0.steps.slots_mut().iter_mut().flatten();
            if let Some(step) = steps.find(|step| step.lent && step.target == target) {
                (step.payload, step.lent) = (Some(payload), false);
            }
        }
    }
}
