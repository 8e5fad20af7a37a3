//! A request as a whole: the regions note it, payloads that it replaces go, and the observer hears.

use super::layout::{Layout, Tables};
use super::shape::Node;
use super::store::Store;
use crate::{Record, Request, StateId};

impl<M: Layout> Store<M> {
    /// Whether a request does more than change the regions.
    pub(crate) const MINDS_REQUESTS: bool = Self::HAS_PAYLOADS || Self::HAS_PLANS || M::OBSERVED;

    /// Requests a move by the tables. `from` is who asks, for the observer.
    #[inline]
    pub(crate) fn request(
        &mut self,
        kind: Request,
        target: StateId,
        overrules: bool,
        from: Option<StateId>,
    ) {
        self.regions.request(kind, M::node(target), overrules);
        self.after_request(kind, target, from);
    }

    /// The rest of a request that the regions have noted.
    #[inline]
    pub(crate) fn after_request(&mut self, kind: Request, target: StateId, from: Option<StateId>) {
        if Self::HAS_PAYLOADS || Self::HAS_PLANS {
            // Even if nothing is to move, a settling has to drop the payload or retire the step.
            self.regions.note_unusual();
        }
        if Self::HAS_PAYLOADS {
            self.prune_payloads(Some(target));
        }
        self.tell(kind, target, from);
    }

    /// Makes the composite that holds `branch` remember it. `target` lies at or below it.
    #[inline]
    pub(crate) fn schedule(&mut self, target: StateId, branch: Node, from: Option<StateId>) {
        self.regions.remember(branch);
        self.tell(Request::Schedule, target, from);
    }

    #[inline]
    fn tell(&mut self, kind: Request, target: StateId, from: Option<StateId>) {
        self.observe(|info| Record::Request { from: from.map(info), to: info(target), kind });
    }
}
