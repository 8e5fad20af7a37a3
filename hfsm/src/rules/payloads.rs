//! How long a payload lives.

use super::forecast::Forecast;
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::Node;
use super::slots::{Payloads, Steps};
use super::store::Store;

/// Which payloads go.
#[derive(Clone, Copy)]
pub enum Release {
    /// Those whose target no request leads to any more, or lies at or below the state that a new one names.
    Strays(Option<&'static Node>),
    /// Those whose move an outer one has superseded. Until the guards have spoken, a cancel of the outer
    /// move could bring it back.
    Superseded,
    All,
}

impl Release {
    #[allow(clippy::trivially_copy_pass_by_ref, reason = "as for the methods of `Node`")]
    fn covers<M: Layout>(self, regions: &Regions<M>, target: &Node) -> bool {
        match self {
            Self::Strays(Some(&Node::ROOT)) | Self::All => true,
            Self::Strays(named) => M::path(target).any(|node| {
                let (region, child) = (node.region(), node.child());
                let strays = regions.active(region) != child && regions.named(region) != child;
                strays && !M::is_branch(region) || named == Some(node)
            }),
            Self::Superseded => regions.forecast(*target) == Forecast::Absent,
        }
    }
}

impl<M: Layout> Store<M> {
    pub(crate) const HAS_PAYLOADS: bool = !M::PAYLOAD_TARGETS.is_empty();

    /// A payload on loan from a plan's step goes back to it. Any other is dropped.
    #[inline(never)]
    pub(crate) fn release_payloads(&mut self, which: Release) {
        for &target in M::PAYLOAD_TARGETS {
            if self.payloads.holds(target) && which.covers(&self.regions, M::node_ref(target)) {
                let payload = self.payloads.take(target);
                let mut steps = self.steps.slots_mut().iter_mut().flatten();
                if let Some(step) = steps.find(|step| step.lent && step.target == target) {
                    (step.payload, step.lent) = (payload, false);
                }
            }
        }
    }
}
