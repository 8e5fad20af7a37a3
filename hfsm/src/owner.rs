//! The bodies of a machine's inherent methods that name a state.
//!
//! They cannot be written in place: there, `where Self: Has<S>` hides the machine's associated types.

use crate::engine::Source;
use crate::{Has, Request};

/// `change_to` and its kin.
#[inline(always)]
pub fn owner_request<M: Has<S>, S>(machine: &mut M, kind: Request) {
    machine.requester().request::<S>(kind);
}

/// `schedule`.
#[inline(always)]
pub fn owner_schedule<M: Has<S>, S>(machine: &mut M) {
    machine.requester().schedule::<S>();
}

/// `is_active`.
#[inline(always)]
pub fn is_active<M: Has<S>, S>(machine: &M) -> bool {
    machine.parts().view().is_active::<S>()
}

/// `is_resumable`.
#[inline(always)]
pub fn is_resumable<M: Has<S>, S>(machine: &M) -> bool {
    machine.parts().view().is_resumable::<S>()
}

/// `state`.
#[inline(always)]
pub fn state<M: Has<S>, S>(machine: &M) -> &S {
    M::__state(&machine.parts().states)
}

/// `state_mut`.
#[inline(always)]
pub fn state_mut<M: Has<S>, S>(machine: &mut M) -> &mut S {
    M::__state_mut(&mut machine.parts_mut().states)
}
