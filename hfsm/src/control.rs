use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::requester::{Requester, locate};
use crate::rules::{FollowUps, Known, Store, Words};
use crate::{CanComplete, CanDefer, CanSchedule, Has, Machine, Report, Request, Scope, StateId};

/// What `transition` and `react` can ask of their machine.
///
/// Nothing moves when a request is made: the machine settles after every active state has had its
/// turn. A request only adds moves, so one region never undoes another's exit.
/// [`Requests`](crate::Requests) has the rarer ones.
pub struct Control<'a, M: Machine> {
    pub(crate) scope: Scope<'a, M>,
    pub(crate) said: Said<M::Report>,
}

/// What a state has done with its [`Control`].
#[derive(Clone, Copy, Debug)]
pub struct Said<Reported> {
    /// It has requested a move, reported or consumed.
    pub(crate) stops: bool,
    /// A word for its report, in a machine that has any.
    report: Reported,
}

impl<Reported: Words> Said<Reported> {
    /// What a callback starts with.
    pub const NOTHING: Self = Self { stops: false, report: Words::ZERO };

    /// A later report replaces an earlier one.
    #[inline]
    pub(crate) fn set_report(&mut self, report: Report) {
        self.stops = true;
        self.report.set_word(0, 1 + report as u32);
    }

    #[inline]
    pub(crate) fn report(self) -> Option<Report> {
        [None, Some(Report::Success), Some(Report::Failure)][self.report.word(0) as usize % 3]
    }
}

impl<M: Machine> Control<'_, M> {
    /// Moves to `S` and its initial sub-states, or those that its composites choose. If `S` is active it
    /// stays, with no calls, and the composites below it start over.
    #[doc(alias = "changeTo")]
    #[inline(always)]
    #[track_caller]
    pub fn change_to<S>(&mut self)
    where
        M: Has<S>,
    {
        locate!(M, self.scope.store);
        Self::request_state::<S, { Request::ChangeTo as u8 }>(self);
    }

    /// Like [`change_to`](Self::change_to), but an active `S` leaves and enters again.
    #[inline]
    #[track_caller]
    pub fn reenter<S>(&mut self)
    where
        M: Has<S>,
    {
        locate!(M, self.scope.store);
        Self::request_state::<S, { Request::Reenter as u8 }>(self);
    }

    /// Moves to `S` and the sub-states that its composites remember, all the way down.
    #[inline(always)]
    #[track_caller]
    pub fn resume<S>(&mut self)
    where
        M: Has<S>,
    {
        locate!(M, self.scope.store);
        Self::request_state::<S, { Request::Resume as u8 }>(self);
    }

    /// Moves to `S`, its remembered sub-state, and the initial ones below that.
    #[inline]
    #[track_caller]
    pub fn resume_shallow<S>(&mut self)
    where
        M: Has<S>,
    {
        locate!(M, self.scope.store);
        Self::request_state::<S, { Request::ResumeShallow as u8 }>(self);
    }

    /// Moves nothing: the nearest composite above `S` now remembers the sub-state that is or holds `S`.
    #[inline]
    #[track_caller]
    pub fn schedule<S>(&mut self)
    where
        M: CanSchedule<S>,
    {
        locate!(M, self.scope.store);
        Self::schedule_state::<S>(self);
    }

    /// In `react`, keeps the event from the heads above. In `transition`, silences the sub-states'
    /// `transition` for this step.
    #[inline]
    pub fn consume(&mut self) {
        self.said.stops = true;
    }

    /// In `react`, puts the event aside and keeps it from the heads above. It is offered again after each
    /// change of state, unless another region handles it now. In any other callback this only consumes.
    ///
    /// If the machine has no room for it, it is dropped and the outcome is
    /// [`overflowed`](crate::Outcome::overflowed).
    #[inline]
    pub fn defer(&mut self)
    where
        M: CanDefer,
    {
        self.said.stops = true;
        if let Some(offer) = self.scope.store.queue.offer() {
            offer.is_deferring = true;
        }
    }

    /// Reports that the state has done its work. Like a move, this consumes.
    ///
    /// Before the machine settles, the parent requests the [plan step](crate::Plan) that starts at this state.
    /// If there is none, its head gets [`succeeded`](crate::State::succeeded). An orthogonal waits until all
    /// its regions have succeeded. If a guard refuses the move that follows, the parent hears of the success
    /// again in each later step.
    #[inline]
    pub fn succeed(&mut self)
    where
        M: CanComplete,
    {
        self.said.set_report(Report::Success);
    }

    /// Reports that the state cannot do its work. Like a move, this consumes. Before the machine
    /// settles, the head above gets [`failed`](crate::State::failed).
    #[inline]
    pub fn fail(&mut self)
    where
        M: CanComplete,
    {
        self.said.set_report(Report::Failure);
    }
}

impl<M: Machine> Requester<M> for Control<'_, M> {
    const OVERRULES: bool = false;

    #[inline]
    fn store(this: &mut Self) -> &mut Store<M> {
        this.scope.store
    }

    #[inline]
    fn prepare(this: &mut Self, moves: bool) -> Option<StateId> {
        this.said.stops |= moves;
        this.scope.store.caller()
    }

    #[inline(always)]
    fn request_state<S, const KIND: u8>(this: &mut Self)
    where
        M: Has<S>,
    {
        this.said.stops = true;
        this.scope.store.request_known::<KIND>(const { Known::of::<M>(KIND, M::ID) });
    }
}

impl<'a, M: Machine> Deref for Control<'a, M> {
    type Target = Scope<'a, M>;

    #[inline]
    fn deref(&self) -> &Scope<'a, M> {
        &self.scope
    }
}

impl<M: Machine> DerefMut for Control<'_, M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.scope
    }
}

impl<M: Machine> fmt::Debug for Control<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Control").field(&self.scope).finish()
    }
}
