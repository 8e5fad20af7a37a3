use crate::{
    Clock, Guard, Instant, Machine, Mixin, OnResume, Restarting, Scope, Timed, TimerReader,
    TimerWriter,
};

/// A mixin that keeps its state from leaving until it has been active for a while.
///
/// It cancels every such move, the owner's too, and a cancelled request does not linger. To let some
/// moves through, write a [`leave_guard`](crate::State::leave_guard) with a [`Timed`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MinDuration<I: Instant, R: OnResume = Restarting> {
    pub(super) timer: Timed<I, R>,
    pub(super) least: I::Duration,
}

impl<I: Instant, R: OnResume> MinDuration<I, R> {
    /// Holds the state for `least` after each entry.
    #[must_use]
    pub const fn of(least: I::Duration) -> Self {
        Self { timer: Timed::new(), least }
    }

    /// Whether the state has been active for long enough to leave.
    #[must_use]
    #[inline]
    pub fn has_passed<C: Clock<Instant = I> + ?Sized>(&self, clock: &C) -> bool {
        self.timer.elapsed(clock) >= self.least
    }
}

impl<M, C, I, R> Mixin<M, C> for MinDuration<I, R>
where
    M: Machine,
    C: Clock<Instant = I> + ?Sized,
    I: Instant,
    R: OnResume,
{
    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        self.timer.pre_enter(scope, clock);
    }

    #[inline]
    fn pre_leave_guard(&mut self, guard: &mut Guard<'_, M>, clock: &mut C) {
        if !self.has_passed(clock) {
            guard.cancel();
        }
    }

    #[inline]
    fn post_leave(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        self.timer.post_leave(scope, clock);
    }

    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, clock: &C) {
        Mixin::<M, C>::save_timers(&self.timer, timers, clock);
    }

    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, clock: &C) {
        Mixin::<M, C>::restore_timers(&mut self.timer, timers, clock);
    }
}
