use super::countdown::{Countdown, countdown_methods, countdown_traits};
use super::saved::Saved;
use crate::graph::Notes;
use crate::{Clock, Control, Deadlines, GoTo, Has, Instant, Mixin, OnResume, Restarting, Scope};
use crate::{TimerPoll, TimerReader, TimerWriter};

/// A mixin that requests the state `Target` once its own state has been active for a while.
///
/// It fires in `update`, before the state's `transition`, so a request made there replaces this one. It also
/// fires in `react` once its deadline has passed, before any state gets the event.
/// Of a state's overdue timers the earliest fires.
///
/// The request is a `reenter`: a state can time out to itself or to one of its heads, which then starts
/// over. A move that is refused is requested again in each call. Once it is made, a timer whose state stays
/// is silent until it is restarted.
pub struct Timeout<I: Instant, Target, R: OnResume = Restarting> {
    pub(super) countdown: Countdown<I, R>,
    pub(super) target: GoTo<Target>,
}

impl<I: Instant, Target, R: OnResume> Timeout<I, Target, R> {
    /// Times out `limit` after each entry.
    #[must_use]
    pub const fn after(limit: I::Duration) -> Self {
        Self { countdown: Countdown::new(limit), target: GoTo::NEW }
    }

    countdown_methods!();

    /// Keeps the timer from firing, until it is restarted or its state is entered again. A
    /// [`Continuing`](crate::Continuing) timer stays cancelled when its state is resumed.
    ///
    /// # Panics
    /// As [`Timed::restart`](crate::Timed::restart) does.
    #[inline]
    #[track_caller]
    pub fn cancel(&mut self) {
        self.countdown.cancel();
    }
}

impl<M, C, I, Target, R> Mixin<M, C> for Timeout<I, Target, R>
where
    M: Has<Target>,
    C: Clock<Instant = I> + ?Sized,
    I: Instant,
    R: OnResume,
{
    fn __note_arrows(notes: &mut Notes<'_>) {
        notes.timer(Some(M::ID), "timeout", "");
    }

    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        if !self.countdown.timer.is_restored(scope) {
            self.countdown.enter(R::CONTINUES && scope.is_resume(), clock);
        }
    }

    #[inline]
    fn pre_transition(&mut self, control: &mut Control<'_, M>, clock: &mut C) {
        control.said.stops |= self.countdown.transition(control.scope.store, M::ID, clock);
    }

    #[inline]
    fn post_leave(&mut self, _: &mut Scope<'_, M>, clock: &mut C) {
        self.countdown.leave(clock);
    }

    #[inline]
    fn pre_deadlines(&self, deadlines: &mut Deadlines<C>, clock: &C) {
        self.countdown.tell(deadlines, clock);
    }

    #[inline]
    fn poll_timers(&mut self, poll: &mut TimerPoll<'_, M>, clock: &C) {
        self.countdown.poll(poll, M::ID, clock);
    }

    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, clock: &C) {
        self.countdown.save(timers, clock.now());
    }

    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, clock: &C) {
        self.countdown.restore(timers, clock);
    }
}

countdown_traits!(Timeout<Target> acts by GoTo<Target>, countdown, target);
