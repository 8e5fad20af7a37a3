//! Moves that no leave guard stops.

use super::forecast::Forecast;
use super::layout::{Layout, Tables};
use super::store::Store;
use super::words::Words;
use crate::StateId;

impl<M: Layout> Store<M> {
    /// Whether the pending moves already lead to `target`, or start it over.
    pub(crate) fn leads_to(&self, target: StateId) -> bool {
        let node = M::node(target);
        match self.regions.forecast(node) {
            Forecast::Absent => false,
            Forecast::Stays => self.regions.switches_below(node),
            Forecast::Enters => true,
        }
    }

    /// Whether the switch of `region` is part of a forced move. It stays so when a guard has `redirected`
    /// it, but not when a later request has replaced it.
    pub fn is_forced(&self, region: usize, redirected: bool) -> bool {
        let ids = (0..).map(StateId::new).take(M::NODES.len());
        self.forced != Words::ZERO
            && ids.filter(|id| self.forced.contains(id.index())).any(|target| {
                let node = M::node(target);
                let is_above = M::path(&node).any(|node| node.region() == region)
                    || region >= M::REGIONS.len();
                (is_above || M::regions_below(node).contains(&region))
                    && (redirected || self.leads_to(target))
            })
    }
}
