//! A request as a whole: the regions note it, payloads that it replaces go, and the observer hears.

use super::layout::{Layout, Tables};
use super::shape::Node;
use super::store::Store;
use crate::{Record, Request, StateId};

/// The kinds of move, which a const parameter names by their number.
const KINDS: [Request; 8] = [
    Request::ChangeTo,
    Request::Reenter,
    Request::Resume,
    Request::ResumeShallow,
    Request::Schedule,
    Request::Restart,
    Request::Utilize,
    Request::Randomize,
];

impl<M: Layout> Store<M> {
    /// Requests a move of the kind `KIND`. `from` is who asks, for the observer.
    #[inline(always)]
    pub(crate) fn request<const KIND: usize, const OVERRULES: bool>(
        &mut self,
        target: StateId,
        from: Option<StateId>,
    ) {
        if M::INLINES_REQUESTS {
            self.note_near::<KIND, OVERRULES>(target);
        } else {
            self.note_apart::<KIND, OVERRULES>(target);
        }
        if M::OBSERVED {
            self.tell(KINDS[KIND], target, from);
        }
    }

    #[inline]
    fn note_near<const KIND: usize, const OVERRULES: bool>(&mut self, target: StateId) {
        self.note(const { KINDS[KIND] }, target, OVERRULES);
    }

    #[inline(never)]
    fn note_apart<const KIND: usize, const OVERRULES: bool>(&mut self, target: StateId) {
        self.note(const { KINDS[KIND] }, target, OVERRULES);
    }

    /// Like [`request`](Self::request), for a kind that is known only at run time.
    pub(crate) fn request_any(
        &mut self,
        kind: Request,
        target: StateId,
        overrules: bool,
        from: Option<StateId>,
    ) {
        self.note(kind, target, overrules);
        self.tell(kind, target, from);
    }

    /// Makes the composite that holds `branch` remember it. `target` lies at or below it.
    #[inline]
    pub(crate) fn schedule(&mut self, target: StateId, branch: Node, from: Option<StateId>) {
        self.regions.remember(branch);
        self.tell(Request::Schedule, target, from);
    }

    #[inline(always)]
    fn note(&mut self, kind: Request, target: StateId, overrules: bool) {
        let target = M::node(target);
        self.regions.request(kind, target, overrules);
        if Self::HAS_PAYLOADS {
            self.prune_payloads(Some(target));
        }
    }

    #[inline]
    fn tell(&mut self, kind: Request, target: StateId, from: Option<StateId>) {
        self.observe(|info| Record::Request { from: from.map(info), to: info(target), kind });
    }
}
