//! Runs one callback of one state: builds its handle, tells the observer and runs the mixins.
//!
//! Each callback is a value, so that generated code names a state in the same way for all of them. A
//! missing `impl State` then gives one error, and the rare walks share one generated `match`.

use super::asking::Asking;
use crate::guard::Answer;
use crate::mixin::MixinsOf;
use crate::rules::{Journey, Store, Words};
use crate::snapshot::TimerReader;
use crate::{Callback, Control, Guard, Machine, Mixin, Record, Report, Scope, State, StateId};

/// A callback, ready to run on whichever state a generated `match` picks.
pub trait Hook<M: Machine> {
    /// What the state answers.
    type Output;

    /// Runs the callback on the state `id`, with those of its mixins. `mixins` is only a marker.
    fn run<'a, S: State<M, C>, X: MixinsOf<S, M, C>, C: ?Sized>(
        self,
        id: u16,
        store: &'a mut Store<M>,
        heads: M::Heads<'a>,
        state: &mut S,
        mixins: X,
        context: &mut C,
    ) -> Self::Output
    where
        Self: 'a;
}

/// Implements [`Hook`]. The signature is the same for all, and longer than most bodies.
macro_rules! hook {
    (
        $hook:ty => $output:ty,
        |$this:pat_param, $id:pat_param, $store:pat_param, $heads:pat_param, $state:ident, $context:ident|
        $body:block
    ) => {
        impl<M: Machine> Hook<M> for $hook {
            type Output = $output;

            #[inline(always)]
            fn run<'a, S: State<M, C>, X: MixinsOf<S, M, C>, C: ?Sized>(
                self,
                $id: u16,
                $store: &'a mut Store<M>,
                $heads: M::Heads<'a>,
                $state: &mut S,
                _: X,
                $context: &mut C,
            ) -> $output
            where
                Self: 'a,
            {
                let $this = self;
                $body
            }
        }
    };
}

/// A [`Scope`]. An unoptimised build would copy one that a function returned.
macro_rules! scope {
    ($store:ident, $heads:ident) => {
        scope!($store, $heads, None, false)
    };
    ($store:ident, $heads:ident, $journey:expr, $resumed:expr) => {
        Scope {
            store: $store,
            heads: $heads,
            journey: $journey,
            resumed: $resumed,
            caller: Words::ZERO,
        }
    };
}
pub(super) use scope;

/// Notes which state is about to be called, and tells the observer.
#[inline]
pub(super) fn announce<M: Machine>(scope: &mut Scope<'_, M>, id: u16, callback: Callback) {
    scope.caller.set_word(0, id.into());
    scope.store.observe(|info| Record::Callback { state: info(StateId::new(id)), callback });
}

/// Tells the observer of `$callback`, and runs the mixins' `$hook` if there are any.
macro_rules! before {
    ($callback:ident, $id:ident, $scope:expr $(, $state:ident.$hook:ident($($argument:expr),+))?) => {
        if M::OBSERVED {
            announce(&mut $scope, $id, Callback::$callback);
        }
        $(if X::ANY {
            X::of($state).$hook($($argument),+);
        })?
    };
}

/// Notes what a state has reported. Tells whether it requested a move, reported or consumed.
#[inline(always)]
fn stops<M: Machine>(control: &mut Control<'_, M>, id: u16) -> bool {
    if M::COMPLETES {
        if let Some(report) = control.report {
            control.scope.store.report(StateId::new(id), report);
            return true;
        }
    }
    control.stops
}

/// `enter`, and whether the state is resumed.
pub struct Enter<'j, M: Machine>(pub &'j Journey<M>, pub bool);

hook!(Enter<'_, M> => (), |Enter(journey, resumed), id, store, heads, state, context| {
    let mut scope = scope!(store, heads, Some(journey), resumed);
    before!(Enter, id, scope, state.pre_enter(&mut scope, context));
    state.enter(&mut scope, context);
});

/// `leave`.
pub struct Leave<'j, M: Machine>(pub &'j Journey<M>);

hook!(Leave<'_, M> => (), |Leave(journey), id, store, heads, state, context| {
    let mut scope = scope!(store, heads, Some(journey), false);
    before!(Leave, id, scope);
    state.leave(&mut scope, context);
    if X::ANY {
        X::of(state).post_leave(&mut scope, context);
    }
});

/// `update` alone, for a silenced state.
pub struct Update;

hook!(Update => (), |Update, id, store, heads, state, context| {
    let mut scope = scope!(store, heads);
    before!(Update, id, scope, state.pre_update(&mut scope, context));
    state.update(&mut scope, context);
});

/// `update` and then `transition`. It tells whether the state silences those below it.
pub struct UpdateAndAsk;

hook!(UpdateAndAsk => bool, |UpdateAndAsk, id, store, heads, state, context| {
    let mut control = Control { scope: scope!(store, heads), stops: false, report: None };
    before!(Update, id, control.scope, state.pre_update(&mut control.scope, context));
    state.update(&mut control.scope, context);
    // Had `update` been lent these, the optimiser could not know that they are still clear.
    (control.stops, control.report) = (false, None);
    before!(Transition, id, control.scope, state.pre_transition(&mut control, context));
    state.transition(&mut control, context);
    stops(&mut control, id)
});

/// `transition` alone, for a state that was silenced in vain.
pub struct Transition;

hook!(Transition => bool, |Transition, id, store, heads, state, context| {
    let mut control = Control { scope: scope!(store, heads), stops: false, report: None };
    before!(Transition, id, control.scope, state.pre_transition(&mut control, context));
    state.transition(&mut control, context);
    stops(&mut control, id)
});

/// `react`. It tells whether the event is handled.
pub struct React<'r, 'e, M: Machine + 'e>(pub &'r M::Event<'e>);

hook!(React<'_, '_, M> => bool, |React(event), id, store, heads, state, context| {
    let mut control = Control { scope: scope!(store, heads), stops: false, report: None };
    before!(React, id, control.scope, state.pre_react(event, &mut control, context));
    state.react(event, &mut control, context);
    stops(&mut control, id)
});

// `succeeded` or `failed`.
hook!(Report => (), |report, id, store, heads, state, context| {
    let mut control = Control { scope: scope!(store, heads), stops: false, report: None };
    if report == Report::Success {
        before!(Succeeded, id, control.scope);
        state.succeeded(&mut control, context);
    } else {
        before!(Failed, id, control.scope);
        state.failed(&mut control, context);
    }
    stops(&mut control, id);
});

/// Implements the hook of a guard. It tells whether the guard did anything.
macro_rules! guard_hook {
    ($hook:ident, $agreed:ident, $leaves:literal, $before:ident, $callback:ident) => {
        hook!($hook<'_, M> => bool, |$hook(asking), id, store, heads, state, context| {
            if asking.$agreed.contains(id as usize) {
                return false;
            }
            let mut guard = Guard {
                scope: scope!(store, heads),
                answer: Answer { written: false, moved: false, scheduled: false, cancelled: false },
                passed: StateId::new(if $leaves { 0 } else { id }),
                default: 0,
            };
            before!($hook, id, guard.scope);
            if X::ANY {
                X::of(state).$before(&mut guard, context);
                guard.__has_called(<X::Hooks as Mixin<M, C>>::$before as *const ());
            }
            state.$callback(&mut guard, context);
            guard.__has_called(S::$callback as *const ());
            (M::OBSERVED || guard.answer.written)
                && asking.hear::<$leaves>(guard.scope.store, StateId::new(id), guard.answer)
        });
    };
}

/// `substitute`, unless the state has agreed already.
pub struct Substitute<'q, M: Machine>(pub &'q mut Asking<M>);

guard_hook!(Substitute, may_enter, false, pre_substitute, substitute);

/// `leave_guard`, unless the state has agreed already.
pub struct LeaveGuard<'q, M: Machine>(pub &'q mut Asking<M>);

guard_hook!(LeaveGuard, may_leave, true, pre_leave_guard, leave_guard);

/// `score`.
pub struct Score;

hook!(Score => f32, |Score, id, store, heads, state, context| {
    let mut scope = scope!(store, heads);
    before!(Score, id, scope);
    state.score(&scope, context)
});

/// `rank`.
pub struct Rank;

hook!(Rank => i32, |Rank, id, store, heads, state, context| {
    let mut scope = scope!(store, heads);
    before!(Rank, id, scope);
    state.rank(&scope, context)
});

// Starts or stops the timers of a state, in a silent restore.
hook!(TimerReader<'_> => (), |mut timers, _, _, _, state, context| {
    if X::ANY {
        X::of(state).restore_timers(&mut timers, context);
    }
});

/// Runs `query` on one state. It borrows the machine only to read, so it is no [`Hook`].
#[inline]
pub fn query<M: Machine, S: State<M, C>, C: ?Sized>(
    state: &S,
    query: &mut M::Query<'_>,
    context: &C,
) {
    state.query(query, context);
}
