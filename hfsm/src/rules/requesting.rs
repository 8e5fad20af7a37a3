//! A request as a whole: the regions note it, payloads that it replaces go, and the observer hears.

use super::caller::CallerSlot;
use super::layout::{Layout, Tables};
use super::payloads::Release;
use super::shape::Node;
use super::store::Store;
use crate::{Notice, Record, Request, StateId};

impl<M: Layout> Store<M> {
    /// Requests a move by the tables. `from` is who asks, for the observer.
    #[inline]
    pub(crate) fn request(
        &mut self,
        kind: Request,
        target: StateId,
        overrules: bool,
        from: Option<StateId>,
    ) {
        if Self::HAS_PAYLOADS {
            self.replace_request(kind, target, overrules);
        } else {
            self.regions.request(kind, M::node(target), overrules);
        }
        if M::COMPLETES {
            self.note_request(target, overrules);
        }
        self.tell(kind, target, from);
    }

    /// Every request of a machine with payloads comes this way, and they share one copy of it.
    #[inline(never)]
    fn replace_request(&mut self, kind: Request, target: StateId, overrules: bool) {
        let node = M::node_ref(target);
        self.regions.request(kind, *node, overrules);
        self.release_payloads(Release::Strays(Some(node)));
    }

    /// Requests a move with a payload, which only a state that enters can get.
    #[inline]
    pub(crate) fn request_entry(
        &mut self,
        kind: Request,
        target: StateId,
        overrules: bool,
        from: Option<StateId>,
    ) {
        let node = M::node(target);
        let is_active = self.regions.active(node.region()) == node.child();
        // To an inactive target the two kinds are the same, and only an observer can tell them apart.
        let reenters = kind == Request::ChangeTo && (is_active || !M::OBSERVED);
        self.request(if reenters { Request::Reenter } else { kind }, target, overrules, from);
        if kind == Request::Resume && is_active {
            self.regions.resume_anew(node);
        }
    }

    /// Requests `target`, such that every state below `outer` leaves, and with `is_external` that one too.
    /// A payload that waits for a state on the way stays.
    pub(crate) fn request_within(
        &mut self,
        kind: Request,
        [outer, target]: [StateId; 2],
        is_external: bool,
        overrules: bool,
        from: Option<StateId>,
    ) {
        if self.regions.is_active_id(outer) {
            self.regions.request(Request::ChangeTo, M::node(outer), overrules);
            self.regions.descend(kind, M::node(outer), M::node(target), is_external);
        } else {
            self.regions.request(kind, M::node(target), overrules);
        }
        if Self::HAS_PAYLOADS {
            self.release_payloads(Release::Strays(None));
        }
        if M::COMPLETES {
            self.note_request(target, overrules);
        }
        if is_external {
            // Both records get the line and the reason.
            let caller = self.caller;
            self.tell(Request::Reenter, outer, from);
            self.caller = caller;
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
    pub(super) fn tell(&mut self, kind: Request, target: StateId, from: Option<StateId>) {
        if M::IS_COMPONENT {
            M::notify_context(move || Notice::Request(M::NAMED_TREE.at(target).name(), kind));
        }
        if !M::OBSERVED {
            return;
        }
        let Some(caller) = self.caller.get() else { return };
        let location = caller.location.0.take();
        // A timer or a plan has no line, and a reason that no request used is not theirs.
        let reason = location.and(caller.reason.0.take());
        self.observe(|info| Record::Request {
            from: from.map(info),
            to: info(target),
            kind,
            location,
            reason,
        });
    }
}
