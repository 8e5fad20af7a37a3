//! How long a payload lives.

use super::forecast::Forecast;
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::Node;
use super::slots::{Payloads, Steps};
use super::store::Store;
use crate::StateId;

impl<M: Layout> Store<M> {
    pub(crate) const HAS_PAYLOADS: bool = !M::PAYLOAD_TARGETS.is_empty();

    /// Lets go of each payload whose target no request leads to any more, or lies at or below
    /// `replaced`.
    pub(crate) fn prune_payloads(&mut self, replaced: Option<&Node>) {
        self.release_payloads(&|regions, target| {
            let is_replaced = |node: &Node| replaced.is_some_and(|above| above == node);
            M::path(M::node_ref(target)).any(|node| {
                let (region, child) = (node.region(), node.child());
                let strays = regions.active(region) != child && regions.named(region) != child;
                strays && !M::is_branch(region) || is_replaced(node)
            }) || is_replaced(&Node::ROOT)
        });
    }

    /// Lets go of each payload whose move an outer one has superseded. Until the guards have spoken,
    /// a cancel of the outer move could bring it back.
    pub(crate) fn drop_superseded_payloads(&mut self) {
        self.release_payloads(&|regions, target| {
            regions.forecast(M::node(target)) == Forecast::Absent
        });
    }

    pub(crate) fn clear_payloads(&mut self) {
        self.release_payloads(&|_, _| true);
    }

    /// A payload on loan from a plan's step goes back to it. Any other is dropped.
    #[inline(never)]
    fn release_payloads(&mut self, is_done: &dyn Fn(&Regions<M>, StateId) -> bool) {
        for &target in M::PAYLOAD_TARGETS {
            if self.payloads.holds(target) && is_done(&self.regions, target) {
                let payload = self.payloads.take(target);
                let mut steps = self.steps.slots_mut().iter_mut().flatten();
                if let Some(step) = steps.find(|step| step.lent && step.target == target) {
                    (step.payload, step.lent) = (payload, false);
                }
            }
        }
    }
}
