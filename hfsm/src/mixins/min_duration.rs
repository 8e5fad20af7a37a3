use super::countdown::{Countdown, countdown_methods, countdown_traits};
use super::saved::Saved;
use super::stage::Stage;
use crate::graph::Notes;
use crate::snapshot::TimerSource;
use crate::timer_poll::Pass;
use crate::{Clock, Deadlines, Guard, Instant, Machine, Mixin, OnResume, Restarting, Scope};
use crate::{TimerPoll, TimerReader, TimerWriter};

/// A mixin that keeps its state from leaving until it has been active for a while.
///
/// It cancels every such move that is not [forced](crate::Requests::force), the owner's too. A refused request
/// is dropped, but a timer, a plan and a head that has heard a result ask again. To let some moves through,
/// write a [`leave_guard`](crate::State::leave_guard) with a [`Timed`](crate::Timed) instead.
pub struct MinDuration<I: Instant, R: OnResume = Restarting> {
    pub(super) countdown: Countdown<I, R>,
}

impl<I: Instant, R: OnResume> MinDuration<I, R> {
    /// Holds the state for `least` after each entry.
    #[must_use]
    pub const fn of(least: I::Duration) -> Self {
        Self { countdown: Countdown::new(least) }
    }

    /// Whether the state has been active for long enough to leave.
    #[must_use]
    #[inline]
    pub fn has_passed<C: Clock<Instant = I> + ?Sized>(&self, clock: &C) -> bool {
        self.elapsed(clock) >= self.limit()
    }

    countdown_methods!();

    /// Lets the state leave from now on: the limit becomes zero.
    ///
    /// # Panics
    /// As [`Timed::restart`](crate::Timed::restart) does.
    #[inline]
    #[track_caller]
    pub fn cancel(&mut self) {
        self.set_limit(I::ZERO);
    }

    #[inline]
    fn leave<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C) {
        self.countdown.leave(clock);
        if !R::CONTINUES {
            self.countdown.limit = self.countdown.usual;
        }
    }
}

impl<M, C, I, R> Mixin<M, C> for MinDuration<I, R>
where
    M: Machine,
    C: Clock<Instant = I> + ?Sized,
    I: Instant,
    R: OnResume,
{
    fn __note_arrows(_: &mut Notes<'_>) {}

    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        if !self.countdown.timer.is_restored(scope) {
            self.countdown.enter(R::CONTINUES && scope.is_resume(), clock);
        }
    }

    #[inline]
    fn pre_leave_guard(&mut self, guard: &mut Guard<'_, M>, clock: &mut C) {
        if self.countdown.overdue(clock).is_none() && !self.has_passed(clock) {
            self.countdown.timer.set_stage(Stage::Refusing);
            guard.cancel();
        }
    }

    #[inline]
    fn post_leave(&mut self, _: &mut Scope<'_, M>, clock: &mut C) {
        self.leave(clock);
    }

    #[inline]
    fn pre_deadlines(&self, deadlines: &mut Deadlines<C>, clock: &C) {
        self.countdown.tell(deadlines, clock);
    }

    #[inline]
    fn poll_timers(&mut self, poll: &mut TimerPoll<'_, M>, clock: &C) {
        let round = &mut *poll.round;
        let has_ended = round.pass.is_first() && self.countdown.overdue(clock).is_some();
        let stage = match (round.pass, self.countdown.timer.stage()) {
            (Pass::Verdict, Stage::Refusing) => {
                round.holds += 1;
                Stage::Holding
            }
            (Pass::BeforeUpdate, _) if has_ended => Stage::Ended,
            (Pass::BeforeEvent, Stage::Holding) if has_ended => {
                round.found.released = true;
                Stage::Counting
            }
            (_, stage) => stage,
        };
        self.countdown.timer.set_stage(stage);
    }

    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, clock: &C) {
        self.countdown.save(timers, clock.now());
    }

    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, clock: &C) {
        match &mut timers.0 {
            TimerSource::Start => self.countdown.enter(false, clock),
            TimerSource::Stop => self.leave(clock),
            TimerSource::Edit(edit) => self.countdown.edit(edit, true, clock.now()),
        }
    }
}

countdown_traits!(MinDuration, countdown);
