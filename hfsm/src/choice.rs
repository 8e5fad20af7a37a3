use core::fmt;
use core::marker::PhantomData;

use crate::rules::Child;
use crate::{Machine, Scope, State, SubStateOf};

/// The head of a `Selectable`, which picks the sub-state to enter.
#[diagnostic::on_unimplemented(
    message = "`{Self}` heads a `Selectable`, but does not implement `Select<{M}, {C}>`",
    label = "this head has to pick a sub-state",
    note = "add `impl Select<{M}> for {Self}`, or write `Composite` in place of `Selectable`"
)]
pub trait Select<M: Machine, C: ?Sized = <M as Machine>::Context>: State<M, C> + Sized {
    /// Picks a sub-state when no request names one. It runs while guards are asked, so before the
    /// head's own `enter`. It also runs when the composite is only being scored.
    fn select(&mut self, scope: &Scope<'_, M>, context: &mut C) -> Choice<M, Self>;
}

/// One of the sub-states of `Head`.
pub struct Choice<M, Head> {
    pub(crate) child: Child,
    of: PhantomData<fn() -> (M, Head)>,
}

impl<M: Machine, Head> Choice<M, Head> {
    /// The sub-state `S`.
    #[must_use]
    #[inline]
    pub const fn of<S: SubStateOf<M, Head>>() -> Self {
        Self { child: const { M::NODES[S::ID.index()].child() }, of: PhantomData }
    }
}

impl<M, Head> Copy for Choice<M, Head> {}

impl<M, Head> Clone for Choice<M, Head> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M, Head> fmt::Debug for Choice<M, Head> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Choice").field(&self.child).finish()
    }
}

/// A context that has a random generator, for `Random` composites and `randomize`.
///
/// The machine has no generator of its own, so a seeded one gives the same run everywhere. With
/// `rand`, the body of `roll` is `self.rng.next_u32()`.
#[diagnostic::on_unimplemented(
    message = "the context `{Self}` has no random generator",
    label = "this chooses at random",
    note = "implement `hfsm::Dice` for `{Self}`"
)]
pub trait Dice {
    /// A number drawn evenly from all of `u32`. Each random choice takes exactly one.
    fn roll(&mut self) -> u32;
}
