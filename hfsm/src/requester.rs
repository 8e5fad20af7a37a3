//! What the owner, a `Control` and a `Guard` have in common.

use crate::rules::{Node, Store, in_composite};
use crate::{Has, HasPayload, Machine, Request, StateId};

/// Notes the user's line in `$store`, from a function that tracks its caller. As a macro it leaves
/// nothing in a machine with no observer, even in an unoptimised build.
macro_rules! locate {
    ($machine:ty, $store:expr) => {{
        if <$machine>::OBSERVED {
            $store.locate();
        }
        if <$machine>::IS_COMPONENT {
            let line = core::panic::Location::caller();
            <$machine>::notify_context(move || $crate::Notice::Line(line));
        }
    }};
}
pub(crate) use locate;

/// Something that can make requests. Its functions take no `self`, so that a bound on `Requests` adds
/// no method to a user's type.
pub trait Requester<M: Machine> {
    /// Whether its requests name a sub-state in every region from the root down.
    const OVERRULES: bool;

    /// The machine.
    fn store(this: &mut Self) -> &mut Store<M>;

    /// Notes that a move is about to be requested, or else a `schedule`. Gives who asks.
    fn prepare(this: &mut Self, moves: bool) -> Option<StateId>;

    /// Requests a move to the state `S`. `KIND` is a [`Request`] as a number.
    #[inline]
    fn request_state<S, const KIND: u8>(this: &mut Self)
    where
        M: Has<S>,
    {
        Self::request_id(this, const { Request::from_number(KIND) }, M::ID);
    }

    /// Requests a move whose kind and target may be known only at run time.
    #[inline]
    fn request_id(this: &mut Self, kind: Request, target: StateId) {
        let from = Self::prepare(this, true);
        Self::store(this).request(kind, target, Self::OVERRULES, from);
    }

    /// Requests a move that enters `S`, even if that is active, and takes `payload` there.
    #[inline]
    fn request_with<S>(this: &mut Self, kind: Request, payload: M::Value)
    where
        M: HasPayload<S>,
    {
        let from = Self::prepare(this, true);
        let store = Self::store(this);
        store.request_entry(kind, M::ID, Self::OVERRULES, from);
        M::__put(&mut store.payloads, payload);
    }

    /// Requests `S`, which is `Outer` or lies below it, such that every state below `Outer` leaves.
    #[inline]
    fn request_within<Outer, S>(this: &mut Self, kind: Request, is_external: bool)
    where
        M: Has<Outer> + Has<S>,
    {
        let ends = const {
            let (outer, target) = (<M as Has<Outer>>::ID, <M as Has<S>>::ID);
            assert!(
                M::TREE.at(outer).contains(target),
                "the target has to be the outer state or lie below it"
            );
            [outer, target]
        };
        let from = Self::prepare(this, true);
        Self::store(this).request_within(kind, ends, is_external, Self::OVERRULES, from);
    }

    /// Schedules the state `S`.
    #[inline]
    fn schedule_state<S>(this: &mut Self)
    where
        M: Has<S>,
    {
        Self::schedule_id(this, M::ID, const { in_composite::<M>(M::ID) });
    }

    /// Schedules `target`, which lies at or below the sub-state `branch` of a composite.
    #[inline]
    fn schedule_id(this: &mut Self, target: StateId, branch: Node) {
        let from = Self::prepare(this, false);
        Self::store(this).schedule(target, branch, from);
    }
}

impl<M: Machine> Requester<M> for M {
    const OVERRULES: bool = true;

    #[inline]
    fn store(this: &mut Self) -> &mut Store<M> {
        &mut this.parts_mut().store
    }

    #[inline]
    fn prepare(this: &mut Self, _: bool) -> Option<StateId> {
        this.parts_mut().store.regions.note_unusual();
        None
    }

    /// The owner's is no part of a call, so no panic undoes it.
    #[inline]
    fn schedule_id(this: &mut Self, target: StateId, branch: Node) {
        let store = &mut this.parts_mut().store;
        store.regions.note_unusual();
        store.schedule(target, branch, None);
        store.regions.commit_history();
    }
}
