use core::marker::PhantomData;

use crate::snapshot::{Malformed, Reader, TimerSource};
use crate::{Clock, Instant, Machine, Mixin, Scope, TimerReader, TimerWriter};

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
/// `I` is the clock's instant. Write `Timed<f32, Continuing>` for a timer that survives a pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timed<I: Instant, R: OnResume = Restarting> {
    /// `None` while the state is inactive.
    pub(super) running_since: Option<I>,
    /// The time that had passed before `running_since`.
    pub(super) carried: I::Duration,
    pub(super) on_resume: PhantomData<R>,
}

impl<I: Instant, R: OnResume> Timed<I, R> {
    /// A timer that starts when its state is entered.
    #[must_use]
    pub const fn new() -> Self {
        Self { running_since: None, carried: I::ZERO, on_resume: PhantomData }
    }

    /// The time in the state. While the state is inactive, the time that it had when it left.
    #[must_use]
    #[inline]
    pub fn elapsed<C: Clock<Instant = I> + ?Sized>(&self, clock: &C) -> I::Duration {
        self.elapsed_at(clock.now())
    }

    /// Counts from zero again, without leaving the state.
    #[inline]
    pub fn restart<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C) {
        self.running_since = self.running_since.map(|_| clock.now());
        self.carried = I::ZERO;
    }

    // All timers share these two. A copy for each would be a tenth of a small firmware's machine.
    #[inline(never)]
    fn elapsed_at(&self, now: I) -> I::Duration {
        match self.running_since {
            Some(start) => I::sum(self.carried, now.since(start)),
            None => self.carried,
        }
    }

    #[inline(never)]
    fn stop(&mut self, now: I) {
        (self.running_since, self.carried) = (None, self.elapsed_at(now));
    }

    /// Takes a saved timer, and makes it read at `now` what it read at the save.
    fn rebased(reader: &mut Reader<'_>, now: I) -> Result<Self, Malformed> {
        let elapsed = reader.duration::<I>()?;
        let (running_since, carried) = match reader.byte()? {
            STOPPED => (None, elapsed),
            RUNNING => (Some(now), elapsed),
            RUNNING_SINCE => {
                let start = I::decode(reader.number()?).ok_or(Malformed)?;
                let carried = reader.duration::<I>()?;
                // Floats round differently from another start, so the old one stays if the clock has.
                if now.encode() == Some(reader.number()?) {
                    (Some(start), carried)
                } else {
                    (Some(now), elapsed)
                }
            }
            _ => return Err(Malformed),
        };
        Ok(Self { running_since, carried, on_resume: PhantomData })
    }
}

// What follows the elapsed time of a saved timer.
const STOPPED: u8 = 0;
const RUNNING: u8 = 1;
const RUNNING_SINCE: u8 = 2;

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
    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        self.running_since = Some(clock.now());
        if !(R::CONTINUES && scope.is_resume()) {
            self.carried = I::ZERO;
        }
    }

    #[inline]
    fn post_leave(&mut self, _: &mut Scope<'_, M>, clock: &mut C) {
        self.stop(clock.now());
    }

    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, clock: &C) {
        timers.duration::<I>(self.elapsed(clock));
        match self.running_since.map(|start| start.encode().zip(clock.now().encode())) {
            None => timers.0.byte(STOPPED),
            Some(None) => timers.0.byte(RUNNING),
            Some(Some((start, now))) => {
                timers.0.byte(RUNNING_SINCE);
                timers.0.number(start);
                timers.duration::<I>(self.carried);
                timers.0.number(now);
            }
        }
    }

    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, clock: &C) {
        match timers.0 {
            TimerSource::Start => (self.running_since, self.carried) = (Some(clock.now()), I::ZERO),
            TimerSource::Stop => self.stop(clock.now()),
            TimerSource::Saved(_) => {
                if let Some(saved) = timers.take(|reader| Self::rebased(reader, clock.now())) {
                    *self = saved;
                }
            }
        }
    }
}
