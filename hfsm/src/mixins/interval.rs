use super::action::{GoTo, Raise};
use super::countdown::{Countdown, countdown_methods, countdown_traits};
use super::saved::Saved;
use super::stage::Stage;
use crate::graph::Notes;
use crate::rules::FollowUps;
use crate::timer_poll::Pass;
use crate::{CanRaise, Clock, Control, Deadlines, Has, Instant, Machine, Mixin, OnResume};
use crate::{Restarting, Scope, Timed, TimerPoll, TimerReader, TimerWriter};

/// A mixin that fires once in each period of its state's stay, and does not drift.
///
/// `A` is what it does: [`GoTo<Target>`](GoTo) or [`Raise<Event>`](Raise). It fires when a
/// [`Timeout`](crate::Timeout) would, but the next period counts from the deadline and not from the call, even
/// if the move enters its own state again. It fires at most once in a call, and counts the periods that it
/// has [`missed`](Self::missed). Its limit is the period.
///
/// ```
/// use hfsm::prelude::*;
/// use hfsm::{Interval, Raise};
///
/// #[hfsm::machine(context = Ticks, event = Beat, queue = 1, new(Playing))]
/// type Metronome = CompositeRoot<Playing>;
///
/// #[derive(Clone)]
/// struct Beat;
///
/// #[derive(Mixins)]
/// struct Playing {
///     #[mixin]
///     pulse: Interval<u32, Raise<Beat>>,
///     beats: u32,
/// }
///
/// impl State<Metronome> for Playing {
///     fn react(&mut self, _: &Beat, _: &mut Control<Metronome>, _: &mut Ticks) {
///         self.beats += 1 + self.pulse.missed();
///     }
/// }
/// # struct Ticks(u32);
/// # impl Clock for Ticks { type Instant = u32; fn now(&self) -> u32 { self.0 } }
///
/// let mut metronome = Metronome::new(Playing { pulse: Interval::raising(100, Beat), beats: 0 });
/// for now in [0, 112, 208, 750] {
///     assert!(!metronome.update(&mut Ticks(now)).overflowed());
/// }
/// assert_eq!(metronome.state::<Playing>().beats, 7);
/// assert_eq!(metronome.next_due(&Ticks(750)), Some(50));
/// ```
pub struct Interval<I: Instant, A, R: OnResume = Restarting> {
    pub(super) countdown: Countdown<I, R>,
    pub(super) action: A,
    pub(super) missed: u32,
    /// Its own move is about to enter its state again, which it runs on through.
    pub(super) goes_on: bool,
}

impl<I: Instant, Target, R: OnResume> Interval<I, GoTo<Target>, R> {
    /// Requests `Target` once in each `period`.
    #[must_use]
    pub const fn every(period: I::Duration) -> Self {
        Self::new(period, GoTo::NEW)
    }
}

impl<I: Instant, E, R: OnResume> Interval<I, Raise<E>, R> {
    /// Raises a clone of `event` once in each `period`.
    #[must_use]
    pub const fn raising(period: I::Duration, event: E) -> Self {
        Self::new(period, Raise(event))
    }
}

impl<I: Instant, A, R: OnResume> Interval<I, A, R> {
    const fn new(period: I::Duration, action: A) -> Self {
        Self { countdown: Countdown::new(period), action, missed: 0, goes_on: false }
    }

    /// How many whole periods had gone by unheard when it last fired: 0 if it was on time. The count stops
    /// at `u32::MAX`.
    #[must_use]
    pub const fn missed(&self) -> u32 {
        self.missed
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

    /// Begins the period in which `now` lies.
    fn begin_period(&mut self, now: I) {
        let (periods, rest) =
            divide::<I>(self.countdown.timer.elapsed_at(now), self.countdown.limit);
        (self.countdown.timer, self.missed) =
            (Timed::of(Some(now), rest), periods.saturating_sub(1));
    }
}

/// The whole periods in `span`, and the rest. Durations only add and subtract, so it goes by doubling.
fn divide<I: Instant>(mut span: I::Duration, period: I::Duration) -> (u32, I::Duration) {
    let mut periods = 0_u32;
    while span >= period {
        let (mut chunk, mut count) = (period, 1_u32);
        while chunk > I::ZERO && chunk <= I::difference(span, chunk) && I::sum(chunk, chunk) > chunk
        {
            (chunk, count) = (I::sum(chunk, chunk), count.saturating_mul(2));
        }
        let rest = I::difference(span, chunk);
        periods = periods.saturating_add(count);
        // A period of zero, or an infinite span, takes nothing away.
        span = if rest < span { rest } else { return (periods, I::ZERO) };
    }
    (periods, span)
}

/// What an [`Interval`] can do in the machine `M`.
#[diagnostic::on_unimplemented(
    message = "an `Interval` cannot do `{Self}` in `{M}`",
    note = "write `GoTo<State>` for a state of the machine, or `Raise<Event>` and the option `queue = 4`"
)]
pub trait Action<M: Machine>: Sized {
    /// Adds the timer's arrow to the graph.
    fn note(notes: &mut Notes<'_>);

    /// The timer's `pre_transition`.
    fn transition<I: Instant, R: OnResume>(
        interval: &mut Interval<I, Self, R>,
        control: &mut Control<'_, M>,
        clock: &(impl Clock<Instant = I> + ?Sized),
    );

    /// Its `poll_timers`.
    fn poll<I: Instant, R: OnResume>(
        interval: &mut Interval<I, Self, R>,
        poll: &mut TimerPoll<'_, M>,
        clock: &(impl Clock<Instant = I> + ?Sized),
    );
}

impl<M: Has<Target>, Target> Action<M> for GoTo<Target> {
    fn note(notes: &mut Notes<'_>) {
        notes.timer(Some(M::ID), "interval", "");
    }

    fn transition<I: Instant, R: OnResume>(
        interval: &mut Interval<I, Self, R>,
        control: &mut Control<'_, M>,
        clock: &(impl Clock<Instant = I> + ?Sized),
    ) {
        control.said.stops |= interval.countdown.transition(control.scope.store, M::ID, clock);
    }

    fn poll<I: Instant, R: OnResume>(
        interval: &mut Interval<I, Self, R>,
        poll: &mut TimerPoll<'_, M>,
        clock: &(impl Clock<Instant = I> + ?Sized),
    ) {
        interval.countdown.poll(poll, M::ID, clock);
        if let Stage::Fired = interval.countdown.timer.stage() {
            interval.begin_period(clock.now());
            interval.goes_on = poll.store.regions.will_enter(poll.state());
        }
    }
}

impl<M: CanRaise<E>, E: Clone> Action<M> for Raise<E> {
    fn note(notes: &mut Notes<'_>) {
        notes.timer(None, "interval", "raise");
    }

    fn transition<I: Instant, R: OnResume>(
        interval: &mut Interval<I, Self, R>,
        control: &mut Control<'_, M>,
        clock: &(impl Clock<Instant = I> + ?Sized),
    ) {
        if interval.countdown.is_due(clock) {
            interval.begin_period(clock.now());
            control.raise(interval.action.0.clone());
        }
    }

    fn poll<I: Instant, R: OnResume>(
        interval: &mut Interval<I, Self, R>,
        poll: &mut TimerPoll<'_, M>,
        clock: &(impl Clock<Instant = I> + ?Sized),
    ) {
        let countdown = &mut interval.countdown;
        if poll.round.pass == Pass::Verdict && countdown.timer.stage().awaits_verdict() {
            countdown.hear(poll, None);
        } else if countdown
            .late_in(poll.round.pass, clock)
            .is_some_and(|late| countdown.has_its_turn(poll, late, false))
        {
            interval.begin_period(clock.now());
            poll.store.queue.push(M::__queued(interval.action.0.clone()));
        }
    }
}

impl<M, C, I, A, R> Mixin<M, C> for Interval<I, A, R>
where
    M: Machine,
    C: Clock<Instant = I> + ?Sized,
    I: Instant,
    A: Action<M>,
    R: OnResume,
{
    fn __note_arrows(notes: &mut Notes<'_>) {
        A::note(notes);
    }

    #[inline]
    fn pre_enter(&mut self, scope: &mut Scope<'_, M>, clock: &mut C) {
        if !core::mem::take(&mut self.goes_on) && !self.countdown.timer.is_restored(scope) {
            self.countdown.enter(R::CONTINUES && scope.is_resume(), clock);
            self.missed = 0;
        }
    }

    #[inline]
    fn pre_transition(&mut self, control: &mut Control<'_, M>, clock: &mut C) {
        A::transition(self, control, clock);
    }

    #[inline]
    fn post_leave(&mut self, _: &mut Scope<'_, M>, clock: &mut C) {
        if !self.goes_on {
            self.countdown.leave(clock);
        }
    }

    #[inline]
    fn pre_deadlines(&self, deadlines: &mut Deadlines<C>, clock: &C) {
        self.countdown.tell(deadlines, clock);
    }

    #[inline]
    fn poll_timers(&mut self, poll: &mut TimerPoll<'_, M>, clock: &C) {
        A::poll(self, poll, clock);
    }

    fn save_timers(&self, timers: &mut TimerWriter<'_, '_>, clock: &C) {
        self.countdown.save(timers, clock.now());
    }

    fn restore_timers(&mut self, timers: &mut TimerReader<'_>, clock: &C) {
        self.countdown.restore(timers, clock);
    }
}

countdown_traits!(Interval<A> acts by A, countdown, action, missed, goes_on);
