//! Each callback as a value, so that a region needs just one generated `match` for all of them.

use super::Asked;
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
    ($name:ty, |$this:ident, $state:ident, $context:ident| $body:expr) => {
        impl<M: Machine> Hook<M> for $name {
            #[inline(always)]
            fn run<S, X, C>(&mut self, $state: &mut S, _: X, $context: &mut C)
            where
                S: State<M, C>,
                X: MixinsOf<S, M, C>,
                C: ?Sized,
            {
                let $this = self;
                $body;
            }
        }
    };
}

pub struct Substitute<'a, M: Machine>(pub Asked<'a, M>);
pub struct Enter<'a, M: Machine>(pub Scope<'a, M>);
pub struct Update<'a, M: Machine>(pub Scope<'a, M>);
pub struct Transition<'a, M: Machine>(pub Asked<'a, M>);
pub struct React<'a, 'e, M: Machine + 'e>(pub Asked<'a, M>, pub &'a M::Event<'e>);
pub struct Leave<'a, M: Machine>(pub Scope<'a, M>);

hook!(Substitute<'_, M>, |hook, state, context| hook.0.lend(
    #[inline(always)]
    |asked| {
        let mut guard = Guard(asked);
        if let Some(mixins) = X::of(state) {
            mixins.pre_substitute(&mut guard, context);
        }
        state.substitute(&mut guard, context);
        guard.0.answer
    }
));

hook!(Enter<'_, M>, |hook, state, context| {
    if let Some(mixins) = X::of(state) {
        mixins.pre_enter(&mut hook.0, context);
    }
    state.enter(&mut hook.0, context);
});

hook!(Update<'_, M>, |hook, state, context| {
    if let Some(mixins) = X::of(state) {
        mixins.pre_update(&mut hook.0, context);
    }
    state.update(&mut hook.0, context);
});

hook!(Transition<'_, M>, |hook, state, context| hook.0.lend(
    #[inline(always)]
    |asked| {
        let mut control = Control(asked);
        if let Some(mixins) = X::of(state) {
            mixins.pre_transition(&mut control, context);
        }
        state.transition(&mut control, context);
        control.0.answer
    }
));

hook!(React<'_, '_, M>, |hook, state, context| {
    let event = hook.1;
    hook.0.lend(
        #[inline(always)]
        |asked| {
            let mut control = Control(asked);
            if let Some(mixins) = X::of(state) {
                mixins.pre_react(event, &mut control, context);
            }
            state.react(event, &mut control, context);
            control.0.answer
        },
    )
});

hook!(Leave<'_, M>, |hook, state, context| {
    state.leave(&mut hook.0, context);
    if let Some(mixins) = X::of(state) {
        mixins.post_leave(&mut hook.0, context);
    }
});
