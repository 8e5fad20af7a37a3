//! What most of these tests use.

use std::cell::RefCell;

pub use hfsm::prelude::*;

pub use crate::support::*;

#[hfsm::machine(context = Script<Nested>)]
pub type Nested = Composite<R, A, Composite<P, P1, P2, Composite<D, D1, D2>>, Composite<Q, Q1, Q2>>;

#[hfsm::machine(context = Script<Split>, completion)]
pub type Split = CompositeRoot<Orthogonal<O, Composite<X, X1, X2>, Composite<Y, Y1, Y2>>, A>;

/// A state with one mixin.
pub fn mixing<const TAG: u16, X>(mixin: X) -> Mixing<TAG, X> {
    Mixing(mixin, Tracked::new())
}

/// Enters `fsm` at tick 0, and gives it with an empty script.
pub fn entered<M: Runs<Script<M>>>(mut fsm: M) -> (M, Script<M>) {
    fsm.enter(&mut Script::new());
    (fsm, Script::new())
}

thread_local!(static NOTES: RefCell<Vec<String>> = RefCell::default());

/// Keeps what an action saw, for [`notes`].
pub fn note(seen: impl std::fmt::Debug) {
    NOTES.with_borrow_mut(|notes| notes.push(format!("{seen:?}")));
}

/// Takes the notes so far.
pub fn notes() -> String {
    NOTES.take().join(" ")
}
