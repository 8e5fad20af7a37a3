use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use crate::snapshot::{Reader, TimerSource};
use crate::{
    Clock, Control, Has, Instant, Mixin, OnResume, Restarting, Scope, Timed, TimerReader,
    TimerWriter,
};

/// A mixin that requests the state `Target` once its own state has been active for a while.
///
/// The time is checked in each `update`, before the state's `transition`, so a request made there
/// replaces this one. The request is a `reenter`: a state can time out to itself or to one of its
/// heads, which then starts over.
pub struct Timeout<I: Instant, Target, R: OnResume = Restarting> {
    pub(super) timer: Timed<I, R>,
    /// The limit that each fresh entry starts with.
    pub(super) usual: I::Duration,
    pub(super) limit: I::Duration,
    pub(super) target: PhantomData<fn() -> Target>,
}

impl<I: Instant, Target, R: OnResume> Timeout<I, Target, R> {
    /// Times out `limit` after each entry.
    #[must_use]
    pub const fn after(limit: I::Duration) -> Self {
        Self { timer: Timed::new(), usual: limit, limit, target: PhantomData }
    }

    /// Times out `limit` from now instead. The next fresh entry has the usual limit again.
    #[inline]
    pub fn restart<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C, limit: I::Duration) {
        self.timer.restart(clock);
        self.limit = limit;
    }

    /// The time since the entry or the last [`restart`](Self::restart).
    #[must_use]
    #[inline]
    pub fn elapsed<C: Clock<Instant = I> + ?Sized>(&self, clock: &C) -> I::Duration {
        self.timer.elapsed(clock)
    }
}

impl<M, C, I, Target, R> Mixin<M, C> for Timeout<I, Target, R>
where
    M: Has<Target>,
    C: Clock<Instant = I> + ?Sized,
    I: Instant,
    R: OnResume,
{
    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        self.timer.pre_enter(scope, clock);
        if !(R::CONTINUES && scope.is_resume()) {
            self.limit = self.usual;
        }
    }

    #[inline]
    fn pre_transition(&mut self, control: &mut Control<'_, M>, clock: &mut C) {
        if self.timer.elapsed(clock) >= self.limit {
            control.reenter::<Target>();
        }
    }

    #[inline]
    fn post_leave(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        self.timer.post_leave(scope, clock);
    }

    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, clock: &C) {
        Mixin::<M, C>::save_timers(&self.timer, timers, clock);
        timers.duration::<I>(self.limit);
    }

    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, clock: &C) {
        Mixin::<M, C>::restore_timers(&mut self.timer, timers, clock);
        self.limit = match timers.0 {
            TimerSource::Start => self.usual,
            _ => timers.take(Reader::duration::<I>).unwrap_or(self.limit),
        };
    }
}

// Derives would ask these traits of `Target`, which is only a name here.
impl<I: Instant, Target, R: OnResume + Copy> Copy for Timeout<I, Target, R> {}

impl<I: Instant, Target, R: OnResume + Copy> Clone for Timeout<I, Target, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: Instant, Target, R: OnResume> PartialEq for Timeout<I, Target, R>
where
    Timed<I, R>: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        self.timer == other.timer && self.usual == other.usual && self.limit == other.limit
    }
}

impl<I: Instant, Target, R: OnResume> Eq for Timeout<I, Target, R> where Timed<I, R>: Eq {}

impl<I: Instant<Duration: Hash>, Target, R: OnResume> Hash for Timeout<I, Target, R>
where
    Timed<I, R>: Hash,
{
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.timer, self.usual, self.limit).hash(hasher);
    }
}

impl<I: Instant<Duration: fmt::Debug>, Target, R: OnResume> fmt::Debug for Timeout<I, Target, R>
where
    Timed<I, R>: fmt::Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeout")
            .field("timer", &self.timer)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}
