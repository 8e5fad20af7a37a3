use core::marker::PhantomData;

use crate::{Clock, Instant, Machine, Mixin, Scope};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restarting {}

/// A timer that goes on where it stopped when its state [is resumed](Scope::is_resume), and starts
/// from zero at any other entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timed<I: Instant, R: OnResume = Restarting> {
    /// `None` while the state is inactive.
    running_since: Option<I>,
    /// The time that had passed before `running_since`.
    carried: I::Duration,
    on_resume: PhantomData<R>,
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
        match self.running_since {
            Some(start) => I::sum(self.carried, clock.now().since(start)),
            None => self.carried,
        }
    }

    /// Counts from zero again, without leaving the state.
    #[inline]
    pub fn restart<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C) {
        self.running_since = self.running_since.map(|_| clock.now());
        self.carried = I::ZERO;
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
    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        self.running_since = Some(clock.now());
        if !(R::CONTINUES && scope.is_resume()) {
            self.carried = I::ZERO;
        }
    }

    #[inline]
    fn post_leave(&mut self, _: &mut Scope<'_, M>, clock: &mut C) {
        self.carried = self.elapsed(clock);
        self.running_since = None;
    }
}
