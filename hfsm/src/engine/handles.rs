//! Builds the handle that a callback gets, and reads its answer.

use super::deferring::note_stop;
use crate::control::Said;
use crate::guard::Answer;
use crate::rules::{CallerSlot, Child, FollowUps, Journey, Layout, Store, Tables};
use crate::{Callback, Control, Guard, Machine, Record, Scope};

/// Tells the observer that the sub-state `child` of `region` is about to be called.
#[inline]
pub fn announce<M: Layout>(store: &mut Store<M>, region: usize, child: Child, callback: Callback) {
    let id = M::sub_state(region, child);
    if !M::NAMED_TREE.at(id).is_headless() {
        store.caller = CallerSlot::of(id);
        store.observe(|info| Record::Callback { state: info(id), callback });
    }
}

/// The handle of `update`, `score`, `rank` and `select`.
#[inline(always)]
pub fn scope<'a, M: Machine>(store: &'a mut Store<M>, heads: M::Heads<'a>) -> Scope<'a, M> {
    Scope { store, heads, journey: None }
}

/// The handle of `enter` and `leave`.
#[inline(always)]
pub fn moving<'a, M: Machine>(
    store: &'a mut Store<M>,
    heads: M::Heads<'a>,
    journey: &'a Journey<'a, M>,
) -> Scope<'a, M> {
    Scope { store, heads, journey: Some(journey) }
}

/// The handle of `transition`, `react`, `succeeded` and `failed`, with what the mixins have `said`.
#[inline(always)]
pub fn control<'a, M: Machine>(
    store: &'a mut Store<M>,
    heads: M::Heads<'a>,
    said: Said<M::Report>,
) -> Control<'a, M> {
    Control { scope: Scope { store, heads, journey: None }, said }
}

/// Notes what the sub-state `child` of `region` has reported. Tells whether it requested a move,
/// reported or consumed.
#[inline(always)]
pub fn stops<M: Machine>(control: &mut Control<'_, M>, region: usize, child: Child) -> bool {
    if M::COMPLETES {
        if let Some(report) = control.said.report() {
            control.scope.store.report(M::sub_state(region, child), report);
        }
    }
    if M::Queue::DEFERS && control.said.stops {
        note_stop(control.scope.store);
    }
    control.said.stops
}

/// The handle of `substitute` in the region `entering`, or with `NOWHERE` that of `leave_guard`.
#[inline(always)]
pub fn guard<'a, M: Machine>(
    store: &'a mut Store<M>,
    heads: M::Heads<'a>,
    entering: usize,
    answer: Answer,
) -> Guard<'a, M> {
    Guard { scope: Scope { store, heads, journey: None }, entering, answer, default: 0 }
}
