//! The bodies of a machine's inherent methods that name a state.
//!
//! They cannot be written in place: there, `where Self: Has<S>` hides the machine's associated types.

use crate::Has;
use crate::requester::{Requester, locate};
use crate::rules::in_composite;

/// `change_to` and its kin. `KIND` is a `Request` as a number.
#[inline]
#[track_caller]
pub fn owner_request<M: Has<S>, S, const KIND: u8>(machine: &mut M) {
    locate!(M, machine.parts_mut().store);
    M::request_state::<S, KIND>(machine);
}

/// `schedule`.
#[inline]
#[track_caller]
pub fn owner_schedule<M: Has<S>, S>(machine: &mut M) {
    locate!(M, machine.parts_mut().store);
    M::schedule_state::<S>(machine);
}

/// `is_active`.
#[inline]
pub fn is_active<M: Has<S>, S>(machine: &M) -> bool {
    machine.parts().store.regions.holds(const { in_composite::<M>(M::ID) })
}

/// `is_resumable`.
#[inline]
pub fn is_resumable<M: Has<S>, S>(machine: &M) -> bool {
    machine.parts().store.regions.only_remembers(const { in_composite::<M>(M::ID) })
}

/// `state`.
#[inline]
pub fn state<M: Has<S>, S>(machine: &M) -> &S {
    M::__state(&machine.parts().states)
}

/// `state_mut`.
#[inline]
pub fn state_mut<M: Has<S>, S>(machine: &mut M) -> &mut S {
    M::__state_mut(&mut machine.parts_mut().states)
}
