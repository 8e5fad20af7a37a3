//! Reads a state without running it: its deadlines, or its arrows. One generated `match` serves both.

use core::marker::PhantomData;

use crate::graph::Notes;
use crate::{Deadlines, Has, Machine, Mixin, State};

/// What is done with whichever state that `match` picks.
pub enum Inspector<'a, 'n, M: Machine, C: ?Sized> {
    /// It is asked for its deadlines.
    Due(&'a M::States, &'a mut Deadlines<C>, &'a C),
    /// Its arrows are noted.
    Arrows(&'a mut Notes<'n>),
}

impl<M: Machine, C: ?Sized> Inspector<'_, '_, M, C> {
    /// `ARROWS` tells the variant, so that a program which asks for one does not link the other.
    #[inline]
    pub(crate) fn state<S: State<M, C>, const ARROWS: bool>(&mut self, mixins: &Hooks<S, C>)
    where
        M: Has<S>,
    {
        match self {
            Self::Due(states, deadlines, context) if !ARROWS => {
                let Some(state) = M::__value(states) else { return };
                (mixins.deadlines)(state, deadlines, context);
                state.deadlines(deadlines, context);
            }
            Self::Arrows(notes) if ARROWS => {
                (mixins.arrows)(notes);
                S::__arrows(notes);
            }
            _ => {}
        }
    }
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
