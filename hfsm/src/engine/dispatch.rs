//! The trait through which the library reaches a machine's generated code.

use super::hooks::Hook;
use crate::rules::{Child, FIRST, Parts};
use crate::{Machine, Observer, Outcome, Record, StateId};

/// The part of a machine that depends on its context `C`.
///
/// The first four are neither generic nor `#[inline]`. They are thus compiled in the machine's own
/// crate, where its callbacks can be inlined, whichever crate calls them.
#[allow(unused_variables)]
pub trait Dispatch<C: ?Sized>: Machine {
    /// Calls `update_turn` with the generated walks.
    fn take_update(parts: &mut Parts<Self>, context: &mut C) -> Outcome;

    /// Calls `react_turn` with the generated walks.
    fn take_event<'e>(parts: &mut Parts<Self>, event: &Self::Event<'e>, context: &mut C) -> Outcome
    where
        Self: 'e;

    /// Calls `settle` with the generated walks.
    fn settle_requests(parts: &mut Parts<Self>, context: &mut C) -> Outcome;

    /// Calls `leave_all` with the generated walk.
    fn leave_states(parts: &mut Parts<Self>, context: &mut C);

    /// Runs `hook` on the state `id`. `None` for a region with no head.
    fn call_state<H: Hook<Self>>(
        parts: &mut Parts<Self>,
        id: StateId,
        hook: H,
        context: &mut C,
    ) -> Option<H::Output>;

    /// Asks `head` for a sub-state. Called only for that of a `Selectable`.
    fn select_child(parts: &mut Parts<Self>, head: StateId, context: &mut C) -> Child {
        FIRST
    }

    /// The context's next random number. Called only if `ROLLS`.
    fn roll_dice(context: &mut C) -> u32 {
        0
    }

    /// Gives the next raised event to the active states, if there is one.
    fn take_follow_up(parts: &mut Parts<Self>, context: &mut C) -> Option<Outcome> {
        None
    }

    /// Calls `query` on each active state. Only a machine with that option has a body here.
    fn query_states<'q>(parts: &Parts<Self>, query: &mut Self::Query<'q>, context: &C)
    where
        Self: 'q,
    {
    }
}

/// The body of `Layout::notify_watcher`.
#[inline]
pub fn notify<M: Machine>(observer: &mut M::Observer, record: &Record<'_>) {
    observer.observe(record);
}
