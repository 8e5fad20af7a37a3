//! Room for payloads and for the steps of plans. A machine with no use for it has `()` in its place:
//! even an empty array would raise the machine's alignment.

use crate::{Request, StateId};

/// The payload type of a machine that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoPayload {}

/// A slot for each state that takes a payload. `P` is an enum of all their types.
pub trait Payloads<P> {
    /// No slot is taken.
    const EMPTY: Self;

    /// Whether there is a payload for `target`.
    fn holds(&self, target: StateId) -> bool;

    /// Takes the payload for `target`.
    fn take(&mut self, target: StateId) -> Option<P>;

    /// Puts `payload` in the slot of its target.
    fn put(&mut self, payload: P);
}

impl Payloads<NoPayload> for () {
    const EMPTY: Self = ();

    fn holds(&self, _: StateId) -> bool {
        false
    }

    fn take(&mut self, _: StateId) -> Option<NoPayload> {
        None
    }

    fn put(&mut self, _: NoPayload) {}
}

/// One step of a plan, as the machine stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step<P> {
    pub(crate) origin: StateId,
    pub(crate) kind: Request,
    pub(crate) target: StateId,
    pub(crate) payload: Option<P>,
    /// The step has been requested, and the machine has not settled yet. It holds whether the target is
    /// meant to enter.
    pub(crate) taken: Option<bool>,
    /// Its payload is in the target's slot.
    pub(crate) lent: bool,
    /// It was in the plan when the head last left, and so goes unless the head is resumed.
    pub(crate) left_over: bool,
}

impl<P> Step<P> {
    pub(crate) fn new(origin: StateId, kind: Request, target: StateId, payload: Option<P>) -> Self {
        Self { origin, kind, target, payload, taken: None, lent: false, left_over: false }
    }
}

/// The steps of all plans, one plan after another.
pub trait Steps<P> {
    /// There are no steps.
    const EMPTY: Self;

    /// The slots.
    fn slots(&self) -> &[Option<Step<P>>];

    /// The slots.
    fn slots_mut(&mut self) -> &mut [Option<Step<P>>];
}

impl<P> Steps<P> for () {
    const EMPTY: Self = ();

    #[inline]
    fn slots(&self) -> &[Option<Step<P>>] {
        &[]
    }

    #[inline]
    fn slots_mut(&mut self) -> &mut [Option<Step<P>>] {
        &mut []
    }
}

impl<P, const N: usize> Steps<P> for [Option<Step<P>>; N] {
    const EMPTY: Self = [const { None }; N];

    #[inline]
    fn slots(&self) -> &[Option<Step<P>>] {
        self
    }

    #[inline]
    fn slots_mut(&mut self) -> &mut [Option<Step<P>>] {
        self
    }
}
