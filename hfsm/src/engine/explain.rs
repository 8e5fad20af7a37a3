//! The details that a typed machine tells its observer. Only a machine that has one calls these.

use core::fmt::Debug;
use core::panic::Location;

use crate::rules::Store;
use crate::{Detail, Machine, Observer, StateId};

/// Tells that a row of the state `from` has tried its `condition`, and hands the result on.
#[inline]
#[track_caller]
pub fn tried<M: Machine>(
    holds: bool,
    store: &mut Store<M>,
    from: StateId,
    condition: &str,
) -> bool {
    if store.observer.wants_details() {
        let (from, place) = (M::TREE.at(from), Location::caller());
        store.observer.explain(&Detail::Condition { from, condition, holds });
        store.observer.explain(&Detail::Place { file: place.file(), line: place.line() });
    }
    holds
}

/// An event to tell of. If its type is not `Debug`, the method is that of [`NoDebug`].
pub struct Shown<'a, E: ?Sized>(pub &'a E);

impl<E: Debug + ?Sized> Shown<'_, E> {
    /// Tells the observer.
    #[inline]
    pub fn __explain<M: Machine>(&self, store: &mut Store<M>) {
        if store.observer.wants_details() {
            store.observer.explain(&Detail::Event(format_args!("{:?}", self.0)));
        }
    }
}

/// What that falls back on.
pub trait NoDebug {
    /// Does nothing.
    #[inline]
    fn __explain<M: Machine>(&self, _: &mut Store<M>) {}
}

impl<E: ?Sized> NoDebug for Shown<'_, E> {}
