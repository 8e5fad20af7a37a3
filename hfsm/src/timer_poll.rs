//! What the timers of the active states share while the machine goes round them.

use core::fmt;

use crate::rules::{Store, TOP, Tables};
use crate::{Instant, Machine, StateId};

/// What [`Mixin::poll_timers`](crate::Mixin::poll_timers) passes on to each timer.
pub struct TimerPoll<'a, M: Machine> {
    pub(crate) store: &'a mut Store<M>,
    pub(crate) round: &'a mut Round,
    /// The region of the state whose timers these are.
    pub(crate) region: usize,
}

/// Why the machine goes round its timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Those that are overdue learn whether they may fire in `pre_transition`.
    BeforeUpdate,
    /// The earliest of those that are overdue fire.
    BeforeEvent,
    /// The earliest of those fire before which another has come in this `update`.
    AfterUpdate,
    /// The same, while an event waits.
    StillBeforeEvent,
    /// The guards have spoken, and those that have fired learn whether their move is made.
    Verdict,
}

impl Pass {
    /// Whether it is the first of an `update` or an event, and so concerns every timer.
    #[inline]
    pub(crate) const fn is_first(self) -> bool {
        matches!(self, Self::BeforeUpdate | Self::BeforeEvent)
    }

    /// The pass for the timers that have to wait in this one.
    #[inline]
    pub(crate) const fn next(self) -> Self {
        if matches!(self, Self::BeforeEvent) { Self::StillBeforeEvent } else { self }
    }
}

/// One pass over the timers, heads before their sub-states.
#[derive(Debug)]
pub struct Round {
    pub(crate) pass: Pass,
    /// The timers only look, and none acts yet.
    pub(crate) surveys: bool,
    pub(crate) found: Found,
    /// In a verdict, how often guards have refused, and how many of those were a `MinDuration`.
    pub(crate) refusals: u32,
    pub(crate) holds: u32,
    /// The region of the latest state with an overdue timer, and the end of the regions below it.
    pub(crate) head: (usize, usize),
    lead: Option<Lead>,
}

/// What a round has found.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// Some timer is overdue.
    pub(crate) any_overdue: bool,
    /// Some timer has requested a move.
    pub(crate) fired: bool,
    /// A `MinDuration` that has refused a move has ended.
    pub(crate) released: bool,
}

/// How late the earliest timer is, as `Instant::encode_duration` gives it. A wider alignment would bring
/// another routine for clearing memory into a firmware.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Lead(u128);

impl Round {
    #[inline]
    pub(crate) const fn survey(pass: Pass, refusals: u32) -> Self {
        let found = Found { any_overdue: false, fired: false, released: false };
        Self { pass, surveys: true, found, refusals, holds: 0, head: (0, 0), lead: None }
    }
}

impl<M: Machine> TimerPoll<'_, M> {
    /// The state whose timers these are.
    #[inline]
    pub(crate) fn state(&self) -> StateId {
        M::sub_state(self.region, self.store.regions.active(self.region))
    }

    /// Whether a timer that is so `late` comes first, as far as the round has seen: no head above has an
    /// overdue timer, and none is later. One that `moves` then comes before others in its turn.
    #[inline]
    pub(crate) fn comes_first<I: Instant>(&mut self, late: I::Duration, moves: bool) -> bool {
        let (round, region) = (&mut *self.round, self.region);
        round.found.any_overdue = true;
        if region != round.head.0 && region < round.head.1 {
            return false;
        }
        let is_first =
            !round.lead.and_then(|lead| I::decode_duration(lead.0)).is_some_and(|lead| lead > late);
        if moves {
            round.head = (region, if region == TOP { TOP } else { M::end_of(region) });
        }
        if moves && is_first {
            round.lead = Some(Lead(I::encode_duration(late)));
        }
        is_first
    }
}

impl<M: Machine> fmt::Debug for TimerPoll<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TimerPoll").finish_non_exhaustive()
    }
}
