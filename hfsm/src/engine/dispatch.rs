//! The trait through which the library reaches a machine's generated code.

use super::hooks::Hook;
use crate::graph::Notes;
use crate::inspect::Inspector;
use crate::rules::{Child, FIRST, Journey, Parts};
use crate::timer_poll::Round;
use crate::{Machine, Observer, Outcome, Record, StateId};

/// The part of a machine that depends on its context `C`.
///
/// The functions up to `enter_region` are neither generic nor `#[inline]`. They are thus compiled in the
/// machine's own crate, where its callbacks can be inlined, whichever crate calls them.
#[allow(unused_variables)]
pub trait Dispatch<C: ?Sized>: Machine {
    /// Whether any state may have timers.
    const POLLS: bool;

    /// Calls `update_turn` with the generated walks.
    fn take_update(parts: &mut Parts<Self>, context: &mut C) -> Outcome;

    /// Calls `react_turn` with the generated walks.
    fn take_event<'e>(parts: &mut Parts<Self>, event: &Self::Event<'e>, context: &mut C) -> Outcome
    where
        Self: 'e;

    /// Gives the context the outcome of an owner's call. Called only if `IS_COMPONENT`.
    fn tell_outcome(context: &mut C, outcome: Outcome) {}

    /// Calls `settle` with the generated walks.
    fn settle_requests(parts: &mut Parts<Self>, context: &mut C) -> Outcome;

    /// Leaves the active state of `region`, and those below it.
    fn leave_region(
        parts: &mut Parts<Self>,
        region: usize,
        journey: &Journey<'_, Self>,
        context: &mut C,
    );

    /// Enters the pending state of `region`, and those below it.
    fn enter_region(
        parts: &mut Parts<Self>,
        region: usize,
        journey: &Journey<'_, Self>,
        context: &mut C,
    );

    /// Runs `hook` on the mixins of the sub-state `child` of `region`. Those below that take a `child` reach
    /// a state in the same way.
    fn run_hook<H: Hook<Self>>(
        parts: &mut Parts<Self>,
        region: usize,
        child: Child,
        hook: H,
        context: &mut C,
    ) -> H::Output;

    /// Calls `poll_timers` on the mixins of each active state, in declaration order.
    fn poll_regions(parts: &mut Parts<Self>, round: &mut Round, context: &mut C);

    /// Shows the sub-state `child` of `region` to `inspector`.
    fn inspect<const ARROWS: bool>(
        region: usize,
        child: Child,
        inspector: &mut Inspector<'_, '_, Self, C>,
    );

    /// Adds the deadlines of the active states' `after` rows.
    fn row_deadlines(parts: &Parts<Self>, deadlines: &mut crate::Deadlines<C>, context: &C) {}

    /// Adds the rows of the state `id` to the graph.
    fn note_rows(id: StateId, notes: &mut Notes<'_>) {}

    /// Gives the state `id` its value if it is scoped, and starts its `after` rows, in a silent restore.
    fn open_state(parts: &mut Parts<Self>, id: StateId, context: &mut C) {}

    /// Drops that value, and in a machine with snapshots clears those timers.
    fn close_state(parts: &mut Parts<Self>, id: StateId) {}

    /// Puts a clone of the owner's event aside, if the `outcome` of its turn says so.
    #[inline(always)]
    fn defer_event<'e>(
        parts: &mut Parts<Self>,
        event: &Self::Event<'e>,
        outcome: Outcome,
    ) -> Outcome
    where
        Self: 'e,
    {
        outcome
    }

    /// Calls `transition`, and tells whether the state silences those below it.
    fn call_transition(
        parts: &mut Parts<Self>,
        region: usize,
        child: Child,
        context: &mut C,
    ) -> bool;

    /// Calls `succeeded`. Only a machine that `COMPLETES` has a body here.
    fn call_succeeded(
        parts: &mut Parts<Self>,
        region: usize,
        child: Child,
        context: &mut C,
    ) -> bool {
        false
    }

    /// Calls `failed`, likewise.
    fn call_failed(parts: &mut Parts<Self>, region: usize, child: Child, context: &mut C) -> bool {
        false
    }

    /// Calls `score`. Only a machine that `SCORES` has a body here.
    fn call_score(parts: &mut Parts<Self>, region: usize, child: Child, context: &mut C) -> f32 {
        1.0
    }

    /// Calls `rank`. Only a machine that `ROLLS` has a body here.
    fn call_rank(parts: &mut Parts<Self>, region: usize, child: Child, context: &mut C) -> i32 {
        0
    }

    /// Asks the head of `region` for a sub-state. Called only for a `Selectable`.
    fn select_child(parts: &mut Parts<Self>, region: usize, context: &mut C) -> Child {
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
