//! Reads a state without running it: its deadlines, or its arrows. One generated `match` serves both.

use core::marker::PhantomData;

use crate::graph::Notes;
use crate::{Deadlines, Machine, Mixin};

/// What is done with whichever state that `match` picks.
pub enum Inspector<'a, 'n, M: Machine, C: ?Sized> {
    /// It is asked for its deadlines.
    Due(&'a M::States, &'a mut Deadlines<C>, &'a C),
    /// Its arrows are noted.
    Arrows(&'a mut Notes<'n>),
}

/// The hooks of a state's mixins that only read.
pub struct Hooks<S, C: ?Sized> {
    pub(crate) deadlines: fn(&S, &mut Deadlines<C>, &C),
    pub(crate) arrows: fn(&mut Notes<'_>),
}

/// Finds them. For a state that is no mixin the constant is that of `NoHooks`.
///
/// The state's marker would do, but then a mixin whose bounds fail would give its error twice.
#[derive(Debug)]
pub struct HooksOf<S, M, C: ?Sized>(PhantomData<S>, PhantomData<M>, PhantomData<C>);

impl<S: Mixin<M, C>, M: Machine, C: ?Sized> HooksOf<S, M, C> {
    /// The hooks.
    pub const HOOKS: Hooks<S, C> =
        Hooks { deadlines: S::pre_deadlines, arrows: <S as Mixin<M, C>>::__note_arrows };
}

/// What that falls back on.
pub trait NoHooks<S, C: ?Sized> {
    /// Hooks that do nothing.
    const HOOKS: Hooks<S, C> = Hooks { deadlines: |_, _, _| {}, arrows: |_| {} };
}

impl<S, M, C: ?Sized> NoHooks<S, C> for HooksOf<S, M, C> {}
