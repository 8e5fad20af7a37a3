//! A `Countdown` as the timer of an `after`, whose row has its own code for what it does.

use super::countdown::Countdown;
use super::stage::Stage;
use crate::rules::Move;
use crate::timer_poll::Pass;
use crate::{Clock, Instant, Machine, Restarting, StateId, Timed, TimerPoll};

impl<I: Instant> Countdown<I, Restarting, ()> {
    /// That of a state which has yet to enter.
    pub const IDLE: Self = Self { timer: Timed::new(), usual: (), limit: I::ZERO };

    /// Starts it, as its state enters.
    #[inline(never)]
    pub fn start<C: Clock<Instant = I> + ?Sized>(&mut self, limit: I::Duration, clock: &C) {
        (self.timer, self.limit) = (Timed::of(Some(clock.now()), I::ZERO), limit);
    }

    /// Before its state's `transition`, tells whether the row is to apply now. `moves` is whether it has a target.
    pub fn fires<C: Clock<Instant = I> + ?Sized>(&mut self, moves: bool, clock: &C) -> bool {
        let fires = self.is_due(clock);
        if fires {
            self.timer.set_stage(if moves { Stage::Asked } else { Stage::Fired });
        }
        fires
    }

    /// The same in a pass over the timers. `target` comes with whether it enters, and `holds` is the row's
    /// condition. While that is false the timer waits as a refused one does.
    pub fn fires_in<M: Machine, C: Clock<Instant = I> + ?Sized>(
        &mut self,
        poll: &mut TimerPoll<'_, M>,
        target: Option<(StateId, bool)>,
        holds: bool,
        clock: &C,
    ) -> bool {
        let pass = poll.round.pass;
        match self.late_in(pass, clock) {
            Some(_) if !holds => {
                let is_event = matches!(pass, Pass::BeforeEvent | Pass::StillBeforeEvent);
                self.timer.set_stage(if is_event { Stage::Counting } else { Stage::Stalled });
            }
            Some(late) if self.has_its_turn(poll, late, target.is_some()) => {
                self.timer.set_stage(if target.is_some() {
                    Stage::asked_in(pass)
                } else {
                    Stage::Fired
                });
                poll.round.found.fired |= target.is_some();
                return true;
            }
            None if pass == Pass::Verdict && self.timer.stage().awaits_verdict() => {
                self.hear(poll, target.map(|(target, enters)| Move { target, enters }));
            }
            _ => {}
        }
        false
    }
}
