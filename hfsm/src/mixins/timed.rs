use core::marker::PhantomData;

use super::saved::Saved;
use super::stage::Stage;
use crate::graph::Notes;
use crate::rules::{Journey, Words};
use crate::snapshot::TimerSource;
use crate::{Clock, Instant, Machine, Mixin, Scope, TimerPoll, TimerReader, TimerWriter};

/// What a timer does when its state is resumed: [`Restarting`] or [`Continuing`].
///
/// This trait is sealed.
pub trait OnResume: sealed::Policy {}

mod sealed {
    pub trait Policy {
        const CONTINUES: bool;
    }
}

/// A timer that starts from zero at every entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Restarting {}

/// A timer that goes on where it stopped when its state [is resumed](Scope::is_resume), and starts
/// from zero at any other entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Continuing {}

impl OnResume for Restarting {}
impl OnResume for Continuing {}

impl sealed::Policy for Restarting {
    const CONTINUES: bool = false;
}

impl sealed::Policy for Continuing {
    const CONTINUES: bool = true;
}

/// A mixin that measures the time in a state, by the context's [`Clock`].
///
/// `I` is the clock's instant. Write `Timed<f64, Continuing>` for a timer that survives a pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timed<I: Instant, R: OnResume = Restarting> {
    run: Run<I>,
    /// The time that had passed before the start.
    pub(super) carried: I::Duration,
    on_resume: PhantomData<R>,
}

/// An `Option` of the start, whose padding holds the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Run<I> {
    Stopped(Stage),
    Since(Stage, I),
    /// It has been decoded as running, and a hook has yet to give it its start.
    Waiting(Stage),
}

impl<I: Instant, R: OnResume> Timed<I, R> {
    #[doc(hidden)]
    pub const __HFSM_POLLS: bool = I::RENEW_AFTER.is_some();

    /// A timer that starts when its state is entered.
    #[must_use]
    pub const fn new() -> Self {
        Self { run: Run::Stopped(Stage::New), carried: I::ZERO, on_resume: PhantomData }
    }

    /// The time in the state. While the state is inactive, the time that it had when it left.
    #[must_use]
    #[inline]
    pub fn elapsed<C: Clock<Instant = I> + ?Sized>(&self, clock: &C) -> I::Duration {
        self.elapsed_at(clock.now())
    }

    /// Counts from zero again, without leaving the state.
    ///
    /// # Panics
    /// With debug assertions, if the timer has never been started: its state has not been entered yet, or
    /// does not run its mixins.
    #[inline]
    #[track_caller]
    pub fn restart<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C) {
        self.assert_started();
        *self = Self::of(self.start().map(|_| clock.now()), I::ZERO);
    }

    #[inline]
    #[track_caller]
    pub(super) fn assert_started(&self) {
        debug_assert!(
            !matches!(self.stage(), Stage::New),
            "this timer has never been started, so changing it does nothing: derive `Mixins` on its state \
             and mark the field `#[mixin]`, or wait until the state has been entered"
        );
    }

    /// A timer that has `carried`, and counts on from `start` if there is one.
    #[inline]
    pub(super) fn of(start: Option<I>, carried: I::Duration) -> Self {
        let run =
            start.map_or(Run::Stopped(Stage::Counting), |start| Run::Since(Stage::Counting, start));
        Self { run, carried, on_resume: PhantomData }
    }

    pub(super) fn waiting(carried: I::Duration) -> Self {
        Self { run: Run::Waiting(Stage::Counting), carried, on_resume: PhantomData }
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        !matches!(self.run, Run::Stopped(_))
    }

    /// Whether a restore has set it going, so that the `enter` which follows must leave it alone.
    #[inline(always)]
    pub(super) fn is_restored<M: Machine>(&self, scope: &Scope<'_, M>) -> bool {
        M::Restoring::LENGTH > 0
            && scope.journey.is_some_and(Journey::is_restore)
            && self.is_running()
    }

    /// `None` while the state is inactive.
    #[inline]
    pub(super) fn start(&self) -> Option<I> {
        match self.run {
            Run::Stopped(_) | Run::Waiting(_) => None,
            Run::Since(_, start) => Some(start),
        }
    }

    #[inline]
    pub(super) fn stage(&self) -> Stage {
        let (Run::Stopped(stage) | Run::Since(stage, _) | Run::Waiting(stage)) = self.run;
        stage
    }

    #[inline]
    pub(super) fn set_stage(&mut self, new: Stage) {
        let (Run::Stopped(stage) | Run::Since(stage, _) | Run::Waiting(stage)) = &mut self.run;
        *stage = new;
    }

    // On bare metal all timers share this. A copy for each would be a tenth of a small firmware's machine.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn elapsed_at(&self, now: I) -> I::Duration {
        self.start().map_or(self.carried, |start| I::sum(self.carried, now.since(start)))
    }

    /// Gives the elapsed time of a running timer. If the clock may wrap, or `is_final` says so of that
    /// time, it is carried and the timer takes a new start, so that no wrap can take it away.
    #[inline]
    pub(super) fn renew(
        &mut self,
        now: I,
        is_final: impl FnOnce(I::Duration) -> bool,
    ) -> Option<I::Duration> {
        let Run::Since(_, start) = &mut self.run else { return None };
        let span = now.since(*start);
        let elapsed = I::sum(self.carried, span);
        if is_final(elapsed) | I::RENEW_AFTER.is_some_and(|longest| span >= longest) {
            (*start, self.carried) = (now, elapsed);
        }
        Some(elapsed)
    }

    #[inline]
    pub(super) fn stop(&mut self, now: I) {
        *self = Self::of(None, self.elapsed_at(now));
    }
}

impl<I: Instant, R: OnResume> Default for Timed<I, R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M, C, I, R> Mixin<M, C> for Timed<I, R>
where
    M: Machine,
    C: Clock<Instant = I> + ?Sized,
    I: Instant,
    R: OnResume,
{
    fn __note_arrows(_: &mut Notes<'_>) {}

    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        if !self.is_restored(scope) {
            let carried = if R::CONTINUES && scope.is_resume() { self.carried } else { I::ZERO };
            *self = Self::of(Some(clock.now()), carried);
        }
    }

    #[inline]
    fn poll_timers(&mut self, poll: &mut TimerPoll<'_, M>, clock: &C) {
        if I::RENEW_AFTER.is_some() && poll.round.pass.is_first() {
            self.renew(clock.now(), |_| false);
        }
    }

    #[inline]
    fn post_leave(&mut self, _: &mut Scope<'_, M>, clock: &mut C) {
        self.stop(clock.now());
    }

    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, clock: &C) {
        self.save(timers, clock.now());
    }

    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, clock: &C) {
        match &mut timers.0 {
            TimerSource::Start => *self = Self::of(Some(clock.now()), I::ZERO),
            TimerSource::Stop => self.stop(clock.now()),
            TimerSource::Edit(edit) => self.edit(edit, false, clock.now()),
        }
    }
}
