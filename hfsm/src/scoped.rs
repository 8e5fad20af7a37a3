//! The values of scoped states, which wait as payloads until their states enter.

use core::marker::PhantomData;

use crate::rules::Store;
use crate::{Guard, HasPayload};

/// Finds the `Default` of a scoped state. For one that has none the constant is that of `NotFresh`.
#[derive(Debug)]
pub struct Fresh<S>(PhantomData<S>);

impl<S: Default> Fresh<S> {
    /// Makes a value.
    pub const MAKE: Option<fn() -> S> = Some(S::default);
}

/// What that falls back on.
pub trait NotFresh<S> {
    /// There is no way to make a value.
    const MAKE: Option<fn() -> S> = None;
}

impl<S> NotFresh<S> for Fresh<S> {}

/// A scoped state that can be entered with no value.
#[diagnostic::on_unimplemented(
    message = "this would enter `{Self}` with no value",
    label = "`{Self}` is scoped, and has no `Default`",
    note = "name it as the target and give it a value, or implement `Default` for it"
)]
pub trait EntersUnaided {}

#[diagnostic::do_not_recommend]
impl<S: Default> EntersUnaided for S {}

/// Compiles only for such a state.
pub const fn unaided<S: EntersUnaided>() {}

/// Gives the state a pending value, if it has none and `make` can. Tells whether it has one then.
#[inline]
pub fn supply<M: HasPayload<S, Value = S>, S>(
    store: &mut Store<M>,
    make: Option<fn() -> S>,
) -> bool {
    if let Some(make) = make.filter(|_| !waits::<M, S>(store)) {
        put_value::<M, S>(store, make());
    }
    waits::<M, S>(store)
}

/// Whether it has one.
#[inline]
pub fn waits<M: HasPayload<S>, S>(store: &Store<M>) -> bool {
    M::__waiting(&store.payloads).is_some()
}

/// Takes that value, for a callback that runs before the state enters.
#[inline]
pub fn borrow_value<M: HasPayload<S, Value = S>, S>(store: &mut Store<M>) -> Option<S> {
    M::__take(&mut store.payloads)
}

/// Lets `value` wait, in place of any that waits for a sibling.
#[inline]
pub fn put_value<M: HasPayload<S, Value = S>, S>(store: &mut Store<M>, value: S) {
    M::__put(&mut store.payloads, value);
}

/// Puts back the value on which a guard has run, unless that has given the state another or chosen a sibling.
#[inline]
pub fn give_back<M: HasPayload<S, Value = S>, S>(guard: &mut Guard<'_, M>, value: S) {
    let (store, node) = (&mut *guard.scope.store, const { M::NODES[M::ID.index()] });
    let is_chosen = !guard.answer.has_acted() || store.regions.next(node.region()) == node.child();
    if is_chosen && !waits::<M, S>(store) {
        put_value::<M, S>(store, value);
    }
}

/// The value with which the state enters.
///
/// # Panics
/// If it has none. It was asked with one, so a callback has taken that.
#[inline]
pub fn take_value<M: HasPayload<S, Value = S>, S>(
    store: &mut Store<M>,
    make: Option<fn() -> S>,
) -> S {
    let value = borrow_value::<M, S>(store).or_else(|| Some(make?()));
    value.expect("the value of a scoped state has been taken by `take_payload`")
}
