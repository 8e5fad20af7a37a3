//! What the code of a row needs beyond the requests that any state can make.

use crate::control::Said;
use crate::mixins::Countdown;
use crate::rules::{CallerSlot, Journey, Layout, Store, Tables, Words};
use crate::timer_poll::Round;
use crate::{Clock, Instant, Machine, Restarting, StateId, TimerPoll};

/// The timer of an `after`.
pub type RowTimer<I> = Countdown<I, Restarting, ()>;

/// The handle with which that is polled, for the state that is active in `region`.
#[inline]
pub fn timer_poll<'a, M: Machine>(
    store: &'a mut Store<M>,
    round: &'a mut Round,
    region: usize,
) -> TimerPoll<'a, M> {
    TimerPoll { store, round, region }
}

/// Tells the observer that the next request comes from the state `id`.
#[inline]
pub fn calls_as<M: Layout>(store: &mut Store<M>, id: StateId) {
    store.caller = CallerSlot::of(id);
}

/// Notes that the row of this `number`, from 1, has an action that waits for its move. The states of a
/// region share a `slot`.
#[inline]
pub fn hold_action<M: Layout>(store: &mut Store<M>, slot: usize, number: u32) {
    store.actions.set_word(slot, number);
}

/// The number of the row that waits in `slot`, or 0.
#[inline]
pub fn held_action<M: Layout>(store: &Store<M>, slot: usize) -> u32 {
    store.actions.word(slot)
}

/// Whether the switch under way is the move of a row from `source` to `target`. If so, its action waits no
/// longer. A target that `stays` lies above the source.
pub fn takes_action<M: Layout>(
    store: &mut Store<M>,
    journey: &Journey<'_, M>,
    slot: usize,
    [source, target]: [StateId; 2],
    stays: bool,
) -> bool {
    let lies_in_switch = |id| {
        journey.region >= M::REGIONS.len()
            || M::path(M::node_ref(id)).any(|node| node.region() == journey.region)
    };
    let is_its_move = if stays {
        lies_in_switch(source) && !journey.before.will_leave(target)
    } else {
        lies_in_switch(target) && journey.before.will_enter(target)
    };
    if is_its_move {
        store.actions.set_word(slot, 0);
    }
    is_its_move
}

/// Fires a plain `after` if it is due, as a `Timeout`'s `pre_transition` does. Tells whether it has.
#[inline]
pub fn time_out<M: Machine, C: Clock<Instant: Instant> + ?Sized>(
    store: &mut Store<M>,
    timer: &mut RowTimer<C::Instant>,
    target: StateId,
    clock: &C,
) -> bool {
    timer.transition(store, target, clock)
}

/// What a state has said once it has also requested a move.
#[inline(always)]
pub fn moved<Reported>(said: &mut Said<Reported>) {
    said.stops = true;
}
