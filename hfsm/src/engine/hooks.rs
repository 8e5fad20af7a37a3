//! Each callback as a value, so that a region needs just one generated `match` for all of them.

use super::asked::{Answer, ask_state};
use super::layout::Branches;
use super::pending::Pending;
use super::setting::Setting;
use super::shape::Child;
use crate::mixin::MixinsOf;
use crate::{Callback, Control, Guard, Machine, Mixin, Report, State};

/// One callback of a state, together with those of its mixins.
pub trait Hook<M: Machine> {
    /// Runs it. `mixins` is only a marker.
    fn run<'h, S, X, C>(
        &'h mut self,
        state: &mut S,
        mixins: X,
        heads: M::Heads<'h>,
        context: &mut C,
    ) where
        S: State<M, C>,
        X: MixinsOf<S, M, C>,
        C: ?Sized;
}

/// A callback that is ready to run on whichever state the generated `match` picks. `E` says which
/// callback, and holds what it needs and gives back.
pub struct Call<'a, M: Machine, E> {
    setting: Setting<'a, M>,
    errand: E,
}

/// Runs one callback on the sub-state `child` of `R`, and gives the errand back with its result.
#[inline(always)]
pub fn call<'a, M: Machine, C: ?Sized, R: Branches<M, C>, E>(
    states: &mut M::States,
    child: Child,
    mut setting: Setting<'a, M>,
    (callback, errand): (Callback, E),
    context: &mut C,
) -> E
where
    Call<'a, M, E>: Hook<M>,
{
    if M::OBSERVED {
        setting.announce(R::SHAPE.child_id::<M>(child), callback);
    }
    let mut call = Call { setting, errand };
    R::call(states, child, &mut call, context);
    call.errand
}

pub struct Enter;
pub struct Update;
pub struct Leave;
pub struct Score(pub f32);
pub struct Rank(pub i32);

/// A callback that can request. `K` is one of the types below.
pub struct Ask<'a, M: Machine, K> {
    pending: &'a mut Pending<M>,
    kind: K,
    pub answer: Answer,
}

impl<'a, M: Machine, K> Ask<'a, M, K> {
    #[inline(always)]
    pub fn new(kind: K, pending: &'a mut Pending<M>) -> Self {
        Self { pending, kind, answer: Answer::NONE }
    }
}

pub struct LeaveGuard;
pub struct Substitute;
pub struct Transition;
pub struct Told(pub Report);
pub struct React<'a, 'e, M: Machine + 'e>(pub &'a M::Event<'e>);

macro_rules! hook {
    ($errand:ty, |$call:ident, $state:ident, $heads:ident, $context:ident| $body:block) => {
        impl<M: Machine> Hook<M> for Call<'_, M, $errand> {
            #[inline(always)]
            fn run<'h, S, X, C>(&'h mut self, $state: &mut S, _: X, $heads: M::Heads<'h>, $context: &mut C)
            where
                S: State<M, C>,
                X: MixinsOf<S, M, C>,
                C: ?Sized,
            {
                let $call = self;
                $body
            }
        }
    };
    ($kind:ty, $handle:ident, $before:ident, $callback:ident $(, $event:ident)?) => {
        hook!(Ask<'_, M, $kind>, |call, state, heads, context| {
            $(let $event = call.errand.kind.0;)?
            call.errand.answer = ask_state(&mut call.setting, call.errand.pending, heads, #[inline(always)] |asked| {
                let mut handle = $handle(asked);
                if let Some(mixins) = X::of(state) {
                    mixins.$before($($event,)? &mut handle, context);
                }
                state.$callback($($event,)? &mut handle, context);
                handle.0.answer
            });
        });
    };
}

hook!(LeaveGuard, Guard, pre_leave_guard, leave_guard);
hook!(Substitute, Guard, pre_substitute, substitute);
hook!(Transition, Control, pre_transition, transition);
hook!(React<'_, '_, M>, Control, pre_react, react, event);

hook!(Ask<'_, M, Told>, |call, state, heads, context| {
    let Ask { pending, kind: Told(report), answer } = &mut call.errand;
    *answer = ask_state(&mut call.setting, pending, heads, |asked| {
        let mut control = Control(asked);
        match report {
            Report::Success => state.succeeded(&mut control, context),
            Report::Failure => state.failed(&mut control, context),
        }
        control.0.answer
    });
});

hook!(Enter, |call, state, heads, context| {
    let scope = &mut call.setting.scope(heads);
    if let Some(mixins) = X::of(state) {
        mixins.pre_enter(scope, context);
    }
    state.enter(scope, context);
});

hook!(Update, |call, state, heads, context| {
    let scope = &mut call.setting.scope(heads);
    if let Some(mixins) = X::of(state) {
        mixins.pre_update(scope, context);
    }
    state.update(scope, context);
});

hook!(Leave, |call, state, heads, context| {
    let scope = &mut call.setting.scope(heads);
    state.leave(scope, context);
    if let Some(mixins) = X::of(state) {
        mixins.post_leave(scope, context);
    }
});

hook!(Score, |call, state, heads, context| {
    call.errand.0 = state.score(&call.setting.scope(heads), context);
});

hook!(Rank, |call, state, heads, context| {
    call.errand.0 = state.rank(&call.setting.scope(heads), context);
});

/// Runs `query` on one state. It borrows the machine only to read, so it is no [`Hook`].
#[inline(always)]
pub fn query<M: Machine, S: State<M, C>, C: ?Sized>(
    state: &S,
    query: &mut M::Query<'_>,
    context: &C,
) {
    state.query(query, context);
}
