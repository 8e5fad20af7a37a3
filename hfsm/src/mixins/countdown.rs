//! A timer with a limit: all that `Timeout`, `Interval` and `MinDuration` have in common.
//!
//! The functions of every step have no `#[inline]`: a build for speed inlines them anyway, and in one for size
//! all timers share them.

use super::saved::Saved;
use super::stage::Stage;
use crate::rules::{Move, Store};
use crate::snapshot::TimerSource;
use crate::timer_poll::Pass;
use crate::{Clock, Deadlines, Instant, Machine, OnResume, Request, StateId};
use crate::{Timed, TimerPoll, TimerReader};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Countdown<I: Instant, R: OnResume, Usual = <I as Instant>::Duration> {
    pub timer: Timed<I, R>,
    /// The limit that each fresh entry starts with. A row has that in its code.
    pub usual: Usual,
    pub limit: I::Duration,
}

impl<I: Instant, R: OnResume> Countdown<I, R> {
    pub const fn new(limit: I::Duration) -> Self {
        Self { timer: Timed::new(), usual: limit, limit }
    }

    #[inline(never)]
    pub fn enter<C: Clock<Instant = I> + ?Sized>(&mut self, resumes: bool, clock: &C) {
        if R::CONTINUES && resumes {
            self.go_on(Some(clock.now()), self.timer.carried);
        } else {
            (self.timer, self.limit) = (Timed::of(Some(clock.now()), I::ZERO), self.usual);
        }
    }

    #[inline(never)]
    pub fn leave<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C) {
        // One that a mixin of the user's drives may never hear the verdict on its move.
        if R::CONTINUES && matches!(self.timer.stage(), Stage::Fired | Stage::Asked) {
            (self.timer, self.limit) = (Timed::of(None, I::ZERO), self.usual);
        } else {
            self.go_on(None, self.timer.elapsed_at(clock.now()));
        }
    }

    /// The body of `restore_timers`.
    pub fn restore<C: Clock<Instant = I> + ?Sized>(
        &mut self,
        timers: &mut TimerReader<'_>,
        clock: &C,
    ) {
        match &mut timers.0 {
            TimerSource::Start => self.enter(false, clock),
            TimerSource::Stop => self.leave(clock),
            TimerSource::Edit(edit) => self.edit(edit, false, clock.now()),
        }
    }
}

impl<I: Instant, R: OnResume, Usual> Countdown<I, R, Usual> {
    pub fn remaining(&self, now: I) -> Option<I::Duration> {
        let elapsed = self.timer.elapsed_at(now);
        let left = if elapsed < self.limit { I::difference(self.limit, elapsed) } else { I::ZERO };
        (!self.timer.stage().is_off()).then_some(left)
    }

    #[track_caller]
    pub fn set_limit(&mut self, limit: I::Duration) {
        self.timer.assert_started();
        self.limit = limit;
        if !self.timer.stage().is_off() {
            self.timer.set_stage(Stage::Counting);
        }
    }

    #[track_caller]
    pub fn cancel(&mut self) {
        self.timer.assert_started();
        if R::CONTINUES || self.timer.start().is_some() {
            self.timer.set_stage(Stage::Cancelled);
        }
    }

    /// Stops or starts the timer. One that continues stays cancelled.
    #[inline]
    fn go_on(&mut self, start: Option<I>, carried: I::Duration) {
        let is_cancelled = R::CONTINUES && matches!(self.timer.stage(), Stage::Cancelled);
        self.timer = Timed::of(start, carried);
        if is_cancelled {
            self.timer.set_stage(Stage::Cancelled);
        }
    }

    /// How long ago the limit was reached, if it was. From then on it stays so, though the clock wraps.
    pub fn overdue<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C) -> Option<I::Duration> {
        let (limit, was_over) = (self.limit, self.timer.carried >= self.limit);
        let elapsed = self.timer.renew(clock.now(), |elapsed| elapsed >= limit && !was_over)?;
        (elapsed >= limit && !self.timer.stage().is_off()).then(|| I::difference(elapsed, limit))
    }

    /// In `pre_transition`, tells whether the timer is to fire now.
    #[inline]
    pub fn is_due<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C) -> bool {
        if let Stage::Behind = self.timer.stage() {
            self.timer.set_stage(Stage::Outrun);
            return false;
        }
        self.overdue(clock).is_some()
    }

    /// The `pre_transition` of a timer that requests `target`. Tells whether it has.
    pub fn transition<M: Machine, C: Clock<Instant = I> + ?Sized>(
        &mut self,
        store: &mut Store<M>,
        target: StateId,
        clock: &C,
    ) -> bool {
        let is_due = self.is_due(clock);
        if is_due {
            let from = store.caller();
            self.ask(store, target, Stage::Asked, from);
        }
        is_due
    }

    #[inline(never)]
    fn ask<M: Machine>(
        &mut self,
        store: &mut Store<M>,
        target: StateId,
        stage: Stage,
        from: Option<StateId>,
    ) {
        self.timer.set_stage(stage);
        store.request(Request::Reenter, target, false, from);
    }

    /// How late the timer is, if it is overdue and takes part in `pass`.
    #[inline]
    pub fn late_in<C: Clock<Instant = I> + ?Sized>(
        &mut self,
        pass: Pass,
        clock: &C,
    ) -> Option<I::Duration> {
        let is_outrun = || pass != Pass::Verdict && matches!(self.timer.stage(), Stage::Outrun);
        if pass.is_first() || is_outrun() { self.overdue(clock) } else { None }
    }

    /// Tells whether a timer that is so `late` is to fire now. Only one that `moves` comes before others.
    #[inline]
    pub fn has_its_turn<M: Machine>(
        &mut self,
        poll: &mut TimerPoll<'_, M>,
        late: I::Duration,
        moves: bool,
    ) -> bool {
        // An event at the very deadline is in time, unless an `update` has come first.
        let is_event =
            matches!((poll.round.pass, self.timer.stage()), (Pass::BeforeEvent, Stage::Counting));
        if is_event && late <= I::ZERO {
            return false;
        }
        let is_first = poll.comes_first::<I>(late, moves);
        if poll.round.surveys {
            return false;
        }
        let is_update = matches!(poll.round.pass, Pass::BeforeUpdate);
        // Should a head silence the state, this is the last that the timer hears of the update.
        self.timer.set_stage(match (is_update, is_first) {
            (true, true) => Stage::Stalled,
            (true, false) => Stage::Behind,
            (false, _) => Stage::Outrun,
        });
        is_first && !is_update
    }

    /// The `poll_timers` of a timer that requests `target`.
    pub fn poll<M: Machine, C: Clock<Instant = I> + ?Sized>(
        &mut self,
        poll: &mut TimerPoll<'_, M>,
        target: StateId,
        clock: &C,
    ) {
        if let Some(late) = self.late_in(poll.round.pass, clock) {
            self.contend(poll, target, late);
        } else if poll.round.pass == Pass::Verdict && self.timer.stage().awaits_verdict() {
            self.hear(poll, Some(Move { target, enters: true }));
        }
    }

    #[cold]
    fn contend<M: Machine>(
        &mut self,
        poll: &mut TimerPoll<'_, M>,
        target: StateId,
        late: I::Duration,
    ) {
        if self.has_its_turn(poll, late, true) {
            let stage = Stage::asked_in(poll.round.pass);
            poll.round.found.fired = true;
            self.ask(poll.store, target, stage, M::OBSERVED.then(|| poll.state()));
        }
    }

    /// Its part in a verdict. `asked` is its move, if it has one.
    #[cold]
    pub fn hear<M: Machine>(&mut self, poll: &mut TimerPoll<'_, M>, asked: Option<Move>) {
        let (stage, regions, round) = (self.timer.stage(), &poll.store.regions, &mut *poll.round);
        let has_asked = matches!(stage, Stage::Asked | Stage::AskedBeforeEvent);
        round.found.any_overdue = true;
        if round.surveys {
            return;
        }
        let is_granted = |asked| regions.grants(asked, round.refusals > 0);
        // A `MinDuration` asks for an `update` at its end, and until then no event changes its mind.
        let is_held = round.holds >= round.refusals;
        if has_asked && asked.is_some_and(is_granted) {
            self.timer.set_stage(Stage::Fired);
        } else if regions.any_switches() || matches!(stage, Stage::AskedBeforeEvent) && !is_held {
            self.timer.set_stage(Stage::Counting);
        } else if has_asked {
            self.timer.set_stage(Stage::Stalled);
        }
    }

    /// Tells when the timer is next due.
    #[inline(never)]
    pub fn tell<C: Clock<Instant = I> + ?Sized>(&self, deadlines: &mut Deadlines<C>, clock: &C) {
        match (self.timer.stage(), self.timer.start().and_then(|_| self.remaining(clock.now()))) {
            (_, None) | (Stage::Stalled | Stage::Behind | Stage::Ended, _) => {}
            (_, Some(remaining)) => deadlines.timer(remaining),
        }
    }
}

/// The methods that every timer with a field `countdown` has.
macro_rules! countdown_methods {
    () => {
        /// The time since the entry or the last [`restart`](Self::restart).
        #[must_use]
        #[inline]
        pub fn elapsed<C: Clock<Instant = I> + ?Sized>(&self, clock: &C) -> I::Duration {
            self.countdown.timer.elapsed(clock)
        }

        /// The time until the limit, and zero once that has passed. `None` if the timer is cancelled or
        /// has fired. It stands still while the state is inactive.
        #[must_use]
        #[inline]
        pub fn remaining<C: Clock<Instant = I> + ?Sized>(&self, clock: &C) -> Option<I::Duration> {
            self.countdown.remaining(clock.now())
        }

        /// The present limit.
        #[must_use]
        #[inline]
        pub const fn limit(&self) -> I::Duration {
            self.countdown.limit
        }

        /// Gives the timer a new limit, towards which the time that has elapsed counts. The next entry
        /// brings the usual limit back, unless it resumes a [`Continuing`](crate::Continuing) timer.
        ///
        /// # Panics
        /// As [`Timed::restart`](crate::Timed::restart) does.
        #[inline]
        #[track_caller]
        pub fn set_limit(&mut self, limit: I::Duration) {
            self.countdown.set_limit(limit);
        }

        /// Counts from zero again, up to `limit`, even if the timer is cancelled or has fired. The limit lasts
        /// as that of [`set_limit`](Self::set_limit) does.
        ///
        /// # Panics
        /// As [`Timed::restart`](crate::Timed::restart) does.
        #[inline]
        #[track_caller]
        pub fn restart<C: Clock<Instant = I> + ?Sized>(&mut self, clock: &C, limit: I::Duration) {
            self.countdown.timer.restart(clock);
            self.countdown.limit = limit;
        }
    };
}

/// The standard traits of such a timer, with its `$action` if it has one. Derives would ask them of a
/// target, which is only a name, and not of the duration.
macro_rules! countdown_traits {
    ($name:ident $(<$parameter:ident> acts by $action:ty)?, $($field:ident),+) => {
        countdown_traits!(@impl $name [$($parameter)?] [$($action)?] Eq {});
        countdown_traits!(@impl $name [$($parameter)?] [$($action)?] Copy {});
        countdown_traits!(@impl $name [$($parameter)?] [$($action)?] Clone {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }
        });
        countdown_traits!(@impl $name [$($parameter)?] [$($action)?] PartialEq {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        });
        countdown_traits!(@impl $name [$($parameter)?] [$($action)?] core::hash::Hash {
            fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
                $(self.$field.hash(hasher);)+
            }
        });
        countdown_traits!(@impl $name [$($parameter)?] [$($action)?] core::fmt::Debug {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))+.finish()
            }
        });
    };
    (@impl $name:ident [$($parameter:ident)?] [$($action:ty)?] $trait:path { $($body:tt)* }) => {
        impl<I: Instant, $($parameter,)? R: OnResume> $trait for $name<I, $($parameter,)? R>
        where
            Countdown<I, R>: $trait,
            $($action: $trait,)?
        {
            $($body)*
        }
    };
}

pub(super) use {countdown_methods, countdown_traits};
