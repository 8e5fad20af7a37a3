//! Reads a state without running it: its deadlines, or its arrows. One generated `match` serves both.

use core::marker::PhantomData;

use crate::graph::Notes;
use crate::{Deadlines, Machine, Mixin, State};

/// What is done with whichever state that `match` picks.
pub trait Inspect<M: Machine, C: ?Sized> {
    /// `state` gives the value, if the state has one.
    fn state<S: State<M, C>>(&mut self, mixins: Hooks<S, C>, state: fn(&M::States) -> Option<&S>);
}

/// The hooks of a state's mixins that only read.
pub struct Hooks<S, C: ?Sized> {
    deadlines: fn(&S, &mut Deadlines<C>, &C),
    arrows: fn(&mut Notes<'_>),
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

/// Asks for deadlines.
pub struct Due<'a, M: Machine, C: ?Sized>(pub &'a M::States, pub &'a mut Deadlines<C>, pub &'a C);

impl<M: Machine, C: ?Sized> Inspect<M, C> for Due<'_, M, C> {
    #[inline]
    fn state<S: State<M, C>>(&mut self, mixins: Hooks<S, C>, state: fn(&M::States) -> Option<&S>) {
        if let Some(state) = state(self.0) {
            (mixins.deadlines)(state, self.1, self.2);
            state.deadlines(self.1, self.2);
        }
    }
}

impl<M: Machine, C: ?Sized> Inspect<M, C> for Notes<'_> {
    fn state<S: State<M, C>>(&mut self, mixins: Hooks<S, C>, _: fn(&M::States) -> Option<&S>) {
        (mixins.arrows)(self);
        S::__arrows(self);
    }
}
