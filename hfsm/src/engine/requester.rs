//! Makes one request on behalf of the owner, a state or a plan.

use super::asked::{Answer, Asked};
use super::pending::Pending;
use super::place::{Fixed, Found};
use super::route::Route;
use super::shape::{Branch, TopRegion};
use super::slots::Slots;
use super::store::Store;
use crate::{Has, HasPayload, Machine, Record, Request, StateId};

/// Something that can make requests.
pub trait Source<M: Machine> {
    /// Borrows what a request reads and writes.
    fn requester(&mut self) -> Requester<'_, M>;
}

impl<M: Machine> Source<M> for M {
    #[inline(always)]
    fn requester(&mut self) -> Requester<'_, M> {
        let parts = self.parts_mut();
        TopRegion::flag_request::<M>(&mut parts.active);
        let (active, store, pending) = (&parts.active, &mut parts.store, &mut parts.pending);
        Requester { active, store, pending, answer: None, from: None, overrules: true }
    }
}

/// A request in one register, which keeps a thousand places that make one small.
#[derive(Clone, Copy)]
struct Order {
    target: StateId,
    kind: Request,
    overrules: bool,
}

pub struct Requester<'a, M: Machine> {
    active: &'a M::Bits,
    store: &'a mut Store<M>,
    pending: &'a mut Pending<M>,
    /// Where a callback's request is noted.
    answer: Option<&'a mut Answer>,
    /// Who asks, for the observer.
    from: Option<StateId>,
    overrules: bool,
}

impl<'a, M: Machine> Requester<'a, M> {
    #[inline(always)]
    pub(crate) fn for_state(asked: &'a mut Asked<'_, M>, overrules: bool) -> Self {
        let Asked { scope, pending, answer } = asked;
        let (from, active) = (Some(scope.setting.caller()), scope.setting.active);
        Self { active, store: scope.setting.store, pending, answer: Some(answer), from, overrules }
    }

    pub(super) fn for_plan(
        active: &'a M::Bits,
        store: &'a mut Store<M>,
        pending: &'a mut Pending<M>,
        head: StateId,
    ) -> Self {
        Self { active, store, pending, answer: None, from: Some(head), overrules: false }
    }

    #[inline(always)]
    pub(crate) fn request<S>(&mut self, kind: Request)
    where
        M: Has<S>,
    {
        if M::FOLDS_REQUESTS {
            self.request_folded::<S>(kind);
        } else {
            self.request_id(kind, M::ID);
        }
    }

    #[inline(always)]
    fn request_folded<S>(&mut self, kind: Request)
    where
        M: Has<S>,
    {
        // On copies the compiler can see that the planes do not overlap.
        let (active, mut pending) = (*self.active, *self.pending);
        Route { active: &active, pending: &mut pending, kind, overrules: self.overrules }
            .to(Fixed::<M::Parent>::NEW, const { &M::SHAPES[M::ID.index()] });
        *self.pending = pending;
        self.note_move(kind, M::ID);
    }

    #[inline(always)]
    pub(crate) fn request_with<S>(&mut self, kind: Request, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        self.request::<S>(kind);
        self.store.0.payloads.slots_mut()[M::SLOT] = Some(M::__wrap(payload));
    }

    #[inline(always)]
    pub(crate) fn request_id(&mut self, kind: Request, target: StateId) {
        #[inline(never)]
        fn by_table<M: Machine>(active: &M::Bits, pending: &mut Pending<M>, order: Order) {
            let Order { target, kind, overrules } = order;
            let target = &M::SHAPES[target.index()];
            Route { active, pending, kind, overrules }.to(Found::parent_of::<M>(target), target);
        }
        by_table(self.active, self.pending, Order { target, kind, overrules: self.overrules });
        self.note_move(kind, target);
    }

    #[inline(always)]
    pub(crate) fn schedule<S>(&mut self)
    where
        M: Has<S>,
    {
        self.remember(M::ID, const { Branch::of::<M>(M::ID) });
    }

    #[inline(always)]
    pub(crate) fn remember(&mut self, target: StateId, branch: Branch) {
        if let Some(answer) = &mut self.answer {
            answer.scheduled = true;
        }
        self.store.remember(branch.region, branch.child);
        self.observe(Request::Schedule, target);
    }

    #[inline(always)]
    fn note_move(&mut self, kind: Request, target: StateId) {
        if let Some(answer) = &mut self.answer {
            answer.moved = true;
        }
        self.store.prune_payloads(self.active, self.pending, Some(target));
        self.observe(kind, target);
    }

    #[inline(always)]
    fn observe(&mut self, kind: Request, target: StateId) {
        self.store.observe(|info| Record::Request {
            from: self.from.map(info),
            to: info(target),
            kind,
        });
    }
}
