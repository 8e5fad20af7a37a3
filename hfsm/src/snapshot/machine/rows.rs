//! The timers of `after` rows. Each is known by its state, its target, and its place among the rows with both.

use super::access::{After, SavedData};
use crate::StateId;
use crate::rules::Parts;
use crate::snapshot::Writer;
use crate::snapshot::reading::Reading;

fn alike<M: SavedData<C>, C: ?Sized>(
    state: StateId,
    target: Option<StateId>,
) -> impl Iterator<Item = &'static After> {
    M::AFTERS.iter().filter(move |row| (row.state, row.target) == (state, target))
}

/// Appends a record for each row of an active state.
pub fn write<M: SavedData<C>, C: ?Sized>(parts: &Parts<M>, writer: &mut Writer<'_>, context: &C) {
    for row in M::AFTERS.iter().filter(|row| parts.store.regions.is_active_id(row.state)) {
        let place =
            alike::<M, C>(row.state, row.target).take_while(|other| other.slot != row.slot).count();
        if let Some(timer) = M::row_timer(&parts.states, row.slot) {
            writer.after(row.state, row.target, place, &timer.read(context));
        }
    }
}

/// Keeps the reading of a row of the active `state`, if it still has that row. Tells whether its clock is the same.
pub fn stage<M: SavedData<C>, C: ?Sized>(
    staged: &mut M::StagedRows,
    states: &M::States,
    (state, target, place): (StateId, Option<StateId>, usize),
    reading: Reading,
) -> bool {
    let Some(row) = alike::<M, C>(state, target).nth(place) else { return true };
    let fits = M::row_timer(states, row.slot).is_some_and(|timer| timer.can_read(&reading));
    staged.as_mut()[row.slot] = fits.then_some(reading);
    fits
}

/// Sets the timers of the active states. A row that the snapshot lacks starts now.
pub fn install<M: SavedData<C>, C: ?Sized>(
    staged: &mut M::StagedRows,
    parts: &mut Parts<M>,
    context: &mut C,
) {
    for (index, row) in M::AFTERS.iter().enumerate() {
        if !parts.store.regions.is_active_id(row.state) {
            continue;
        }
        let saved = staged.as_mut()[row.slot];
        if saved.is_none() || row.is_constant {
            M::start_row(parts, index, context);
        }
        if let Some((mut saved, timer)) = saved.zip(M::row_timer_mut(&mut parts.states, row.slot)) {
            if let Some(limits) = timer.read(context).limits.filter(|_| row.is_constant) {
                saved.tune(limits.usual);
            }
            timer.set(&saved, context);
        }
    }
}
