//! Each callback as a value, so that a region needs just one generated `match` for all of them.

use crate::mixin::MixinsOf;
use crate::{Control, Guard, Machine, Mixin, Scope, State};

/// One callback of a state, together with those of its mixins.
pub trait Hook<M: Machine> {
    /// Runs it. `mixins` is only a marker.
    fn run<S, X, C>(&mut self, state: &mut S, mixins: X, context: &mut C)
    where
        S: State<M, C>,
        X: MixinsOf<S, M, C>,
        C: ?Sized;
}

macro_rules! hook {
    ($name:ident($handle:ident), $before:ident, $callback:ident) => {
        pub struct $name<'a, M: Machine>(pub $handle<'a, M>);

        impl<M: Machine> Hook<M> for $name<'_, M> {
            #[inline(always)]
            fn run<S, X, C>(&mut self, state: &mut S, _: X, context: &mut C)
            where
                S: State<M, C>,
                X: MixinsOf<S, M, C>,
                C: ?Sized,
            {
                if let Some(mixins) = X::of(state) {
                    mixins.$before(&mut self.0, context);
                }
                state.$callback(&mut self.0, context);
            }
        }
    };
}

hook!(Substitute(Guard), pre_substitute, substitute);
hook!(Enter(Scope), pre_enter, enter);
hook!(Update(Scope), pre_update, update);
hook!(Transition(Control), pre_transition, transition);

pub struct React<'a, 'e, M: Machine + 'e>(pub Control<'a, M>, pub &'a M::Event<'e>);

impl<M: Machine> Hook<M> for React<'_, '_, M> {
    #[inline(always)]
    fn run<S, X, C>(&mut self, state: &mut S, _: X, context: &mut C)
    where
        S: State<M, C>,
        X: MixinsOf<S, M, C>,
        C: ?Sized,
    {
        if let Some(mixins) = X::of(state) {
            mixins.pre_react(self.1, &mut self.0, context);
        }
        state.react(self.1, &mut self.0, context);
    }
}

pub struct Leave<'a, M: Machine>(pub Scope<'a, M>);

impl<M: Machine> Hook<M> for Leave<'_, M> {
    #[inline(always)]
    fn run<S, X, C>(&mut self, state: &mut S, _: X, context: &mut C)
    where
        S: State<M, C>,
        X: MixinsOf<S, M, C>,
        C: ?Sized,
    {
        state.leave(&mut self.0, context);
        if let Some(mixins) = X::of(state) {
            mixins.post_leave(&mut self.0, context);
        }
    }
}
