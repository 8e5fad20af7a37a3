//! What the owner, a `Control` and a `Guard` have in common.

use crate::rules::{Node, Store, in_composite};
use crate::{Has, Machine, Request, StateId};

/// Something that can make requests. Its functions take no `self`, so that a bound on `Requests` adds
/// no method to a user's type.
pub trait Requester<M: Machine> {
    /// Whether its requests name a sub-state in every region from the root down.
    const OVERRULES: bool;
    /// Whether it is the owner, whose `schedule` no panic undoes.
    const IS_OWNER: bool = false;

    /// The machine.
    fn store(this: &mut Self) -> &mut Store<M>;

    /// Notes that a move is about to be requested, or else a `schedule`. Gives who asks.
    fn prepare(this: &mut Self, moves: bool) -> Option<StateId>;
}

impl<M: Machine> Requester<M> for M {
    const OVERRULES: bool = true;
    const IS_OWNER: bool = true;

    #[inline]
    fn store(this: &mut Self) -> &mut Store<M> {
        &mut this.parts_mut().store
    }

    #[inline]
    fn prepare(this: &mut Self, _: bool) -> Option<StateId> {
        this.parts_mut().store.regions.note_owner();
        None
    }
}

/// Requests a move. `KIND` is a [`Request`] as a number.
#[inline(always)]
pub fn request<M: Machine, R: Requester<M> + ?Sized, const KIND: usize>(
    by: &mut R,
    target: StateId,
) {
    let from = R::prepare(by, true);
    if R::OVERRULES {
        R::store(by).request::<KIND, true>(target, from);
    } else {
        R::store(by).request::<KIND, false>(target, from);
    }
}

/// Requests a move whose kind is known only at run time.
pub fn request_any<M: Machine, R: Requester<M> + ?Sized>(
    by: &mut R,
    kind: Request,
    target: StateId,
) {
    let from = R::prepare(by, true);
    R::store(by).request_any(kind, target, R::OVERRULES, from);
}

/// Schedules `target`, which lies at or below the sub-state `branch` of a composite.
#[inline]
pub fn schedule<M: Machine, R: Requester<M> + ?Sized>(by: &mut R, target: StateId, branch: Node) {
    let from = R::prepare(by, false);
    R::store(by).schedule(target, branch, from);
    if R::IS_OWNER {
        R::store(by).regions.commit_history();
    }
}

/// Schedules the state `S`.
#[inline]
pub fn schedule_state<M: Has<S>, S>(by: &mut impl Requester<M>) {
    schedule(by, M::ID, const { in_composite::<M>(M::ID) });
}
