//! The hooks of mixins as values, so that a region needs one generated `match` for all of them.

use super::handles::{control, guard, moving, scope};
use crate::control::Said;
use crate::guard::Answer;
use crate::mixin::MixinsOf;
use crate::rules::{Journey, NOWHERE, Store};
use crate::snapshot::TimerReader;
use crate::timer_poll::Round;
use crate::{Machine, Mixin, TimerPoll};

/// One hook, ready to run on the mixins of whichever state a generated `match` picks.
pub trait Hook<M: Machine>: Sized {
    /// What the mixins have done with their handle, from which the state goes on.
    type Output;
    /// That of a state with no mixins.
    const IDLE: Self::Output;

    /// Runs the hook.
    fn run<'a, C: ?Sized>(
        self,
        store: &'a mut Store<M>,
        heads: M::Heads<'a>,
        mixins: &mut impl Mixin<M, C>,
        context: &mut C,
    ) -> Self::Output
    where
        Self: 'a;
}

/// A hook with all that it needs but the state.
pub struct Visit<'a, 'c, M: Machine + 'a, C: ?Sized, H>(
    pub H,
    pub &'a mut Store<M>,
    pub M::Heads<'a>,
    pub &'c mut C,
);

impl<'a, M: Machine, C: ?Sized, H: Hook<M> + 'a> Visit<'a, '_, M, C, H> {
    /// Runs the hook on the mixins of `state`, if it has any. `X` is only a marker.
    #[inline]
    pub fn of<S, X: MixinsOf<S, M, C>>(self, state: &mut S, _: X) -> H::Output {
        let Self(hook, store, heads, context) = self;
        if X::ANY { hook.run(store, heads, X::of(state), context) } else { H::IDLE }
    }
}

/// Implements [`Hook`]. The signature is the same for all, and longer than any body.
macro_rules! hook {
    (
        $hook:ty => $output:ty = $idle:expr,
        |$this:pat_param, $store:pat_param, $heads:pat_param, $mixins:ident, $context:ident| $body:block
    ) => {
        impl<M: Machine> Hook<M> for $hook {
            type Output = $output;
            const IDLE: $output = $idle;

            #[inline]
            fn run<'a, C: ?Sized>(
                self,
                $store: &'a mut Store<M>,
                $heads: M::Heads<'a>,
                $mixins: &mut impl Mixin<M, C>,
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

/// `pre_enter`.
pub struct PreEnter<'j, M: Machine>(pub &'j Journey<'j, M>);

hook!(PreEnter<'_, M> => () = (), |PreEnter(journey), store, heads, mixins, context| {
    mixins.pre_enter(&mut moving(store, heads, journey), context);
});

/// `post_leave`.
pub struct PostLeave<'j, M: Machine>(pub &'j Journey<'j, M>);

hook!(PostLeave<'_, M> => () = (), |PostLeave(journey), store, heads, mixins, context| {
    mixins.post_leave(&mut moving(store, heads, journey), context);
});

/// `pre_update`.
pub struct PreUpdate;

hook!(PreUpdate => () = (), |PreUpdate, store, heads, mixins, context| {
    mixins.pre_update(&mut scope(store, heads), context);
});

/// `pre_transition`.
pub struct PreTransition;

hook!(PreTransition => Said<M::Report> = Said::NOTHING, |PreTransition, store, heads, mixins, context| {
    let mut control = control(store, heads, Said::NOTHING);
    mixins.pre_transition(&mut control, context);
    control.said
});

/// `poll_timers`, in the region that it names.
pub struct PollTimers<'r>(pub &'r mut Round, pub usize);

hook!(PollTimers<'_> => () = (), |PollTimers(round, region), store, _, mixins, context| {
    mixins.poll_timers(&mut TimerPoll { store, round, region }, context);
});

/// `pre_react`.
pub struct PreReact<'r, 'e, M: Machine + 'e>(pub &'r M::Event<'e>);

hook!(PreReact<'_, '_, M> => Said<M::Report> = Said::NOTHING, |PreReact(event), store, heads, mixins, context| {
    let mut control = control(store, heads, Said::NOTHING);
    mixins.pre_react(event, &mut control, context);
    control.said
});

/// `pre_substitute`, in the region that it names.
pub struct PreSubstitute(pub usize);

hook!(PreSubstitute => Answer = Answer::NOTHING, |PreSubstitute(region), store, heads, mixins, context| {
    let mut guard = guard(store, heads, region, Answer::NOTHING);
    mixins.__ask_enter(&mut guard, context);
    guard.answer
});

/// `pre_leave_guard`.
pub struct PreLeaveGuard;

hook!(PreLeaveGuard => Answer = Answer::NOTHING, |PreLeaveGuard, store, heads, mixins, context| {
    let mut guard = guard(store, heads, NOWHERE, Answer::NOTHING);
    mixins.__ask_leave(&mut guard, context);
    guard.answer
});

// Starts or stops the timers of a state, in a silent restore.
hook!(TimerReader<'_> => () = (), |mut timers, _, _, mixins, context| {
    mixins.restore_timers(&mut timers, context);
});
