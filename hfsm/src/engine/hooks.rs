//! Each callback as a value, so that a region needs just one generated `match` for all of them.
//!
//! `Hook::run` is compiled for every state and callback, so all that can be is done before it.

use super::asked::{Answer, Asked, Question};
use super::setting::Setting;
use super::shape::Child;
use super::site::Site;
use crate::mixin::MixinsOf;
use crate::{Callback, Control, Guard, Machine, Mixin, Scope, State};

/// A handle and a callback, ready to run on whichever state the generated `match` picks.
pub trait Hook<'a, M: Machine + 'a> {
    /// Gives the handle the shared heads above that state.
    fn lend(&mut self, heads: M::Heads<'a>);

    /// Runs the callback, and those of the state's mixins. `mixins` is only a marker.
    fn run<S, X, C>(&mut self, state: &mut S, mixins: X, context: &mut C)
    where
        S: State<M, C>,
        X: MixinsOf<S, M, C>,
        C: ?Sized;
}

/// Runs a callback that only has a [`Scope`] on the sub-state `child`. The errand comes back
/// with its result.
#[inline(always)]
pub fn call<'a, M: Machine, C: ?Sized, S: Site<M, C>, E>(
    site: S,
    states: &'a mut M::States,
    child: Child,
    mut setting: Setting<'a, M>,
    (callback, errand): (Callback, E),
    context: &mut C,
) -> E
where
    (Scope<'a, M>, E): Hook<'a, M>,
{
    if M::OBSERVED {
        setting.announce(site.shape().child_id::<M>(child), callback);
    }
    let mut hook = (setting.into_scope(), errand);
    site.call(states, child, &mut hook, context);
    hook.1
}

macro_rules! hook {
    ($handle:ident, $errand:ty, |$hook:pat_param, $state:ident, $context:ident| $body:block) => {
        impl<'a, M: Machine> Hook<'a, M> for ($handle<'a, M>, $errand) {
            #[inline(always)]
            fn lend(&mut self, heads: M::Heads<'a>) {
                self.0.heads = heads;
            }

            #[inline(always)]
            fn run<S, X, C>(&mut self, $state: &mut S, _: X, $context: &mut C)
            where
                S: State<M, C>,
                X: MixinsOf<S, M, C>,
                C: ?Sized,
            {
                let $hook = self;
                $body
            }
        }
    };
    ($handle:ident, $errand:ty, $($before:ident)?, $callback:ident, $($after:ident)?) => {
        hook!($handle, $errand, |(handle, _), state, context| {
            $(if X::ANY {
                X::of(state).$before(handle, context);
            })?
            state.$callback(handle, context);
            $(if X::ANY {
                X::of(state).$after(handle, context);
            })?
        });
    };
}

macro_rules! question {
    ($handle:ident, $errand:ty, $callback:ident) => {
        impl<M: Machine> Question<M> for $errand {
            const CALLBACK: Callback = Callback::$callback;

            #[inline(always)]
            fn put<'a, S: Site<M, C>, C: ?Sized>(
                self,
                site: S,
                states: &'a mut M::States,
                child: Child,
                asked: Asked<'a, M>,
                context: &mut C,
            ) -> Answer {
                let mut hook = ($handle(asked), self);
                site.call(states, child, &mut hook, context);
                hook.0.0.answer
            }
        }
    };
}

pub struct Enter;
pub struct Update;
pub struct Leave;
pub struct Score(pub f32);
pub struct Rank(pub i32);
#[derive(Clone, Copy)]
pub struct LeaveGuard;
#[derive(Clone, Copy)]
pub struct Substitute;
pub struct Transition;
pub struct React<'a, 'e, M: Machine + 'e>(pub &'a M::Event<'e>);
pub struct Succeeded;
pub struct Failed;

hook!(Scope, Enter, pre_enter, enter,);
hook!(Scope, Update, pre_update, update,);
hook!(Scope, Leave, , leave, post_leave);
hook!(Scope, Score, |(scope, worth), state, context| { worth.0 = state.score(scope, context) });
hook!(Scope, Rank, |(scope, rank), state, context| { rank.0 = state.rank(scope, context) });
hook!(Guard, LeaveGuard, pre_leave_guard, leave_guard,);
hook!(Guard, Substitute, pre_substitute, substitute,);
hook!(Control, Transition, pre_transition, transition,);
hook!(Control, Succeeded, , succeeded,);
hook!(Control, Failed, , failed,);
hook!(Control, React<'_, '_, M>, |(control, React(event)), state, context| {
    if X::ANY {
        X::of(state).pre_react(event, control, context);
    }
    state.react(event, control, context);
});

question!(Guard, LeaveGuard, LeaveGuard);
question!(Guard, Substitute, Substitute);
question!(Control, Transition, Transition);
question!(Control, Succeeded, Succeeded);
question!(Control, Failed, Failed);
question!(Control, React<'_, '_, M>, React);

/// Runs `query` on one state. It borrows the machine only to read, so it is no [`Hook`].
#[inline(always)]
pub fn query<M: Machine, S: State<M, C>, C: ?Sized>(
    state: &S,
    query: &mut M::Query<'_>,
    context: &C,
) {
    state.query(query, context);
}
