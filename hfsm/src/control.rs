use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::requester::{Requester, request, schedule_state};
use crate::rules::Store;
use crate::{CanComplete, CanSchedule, Has, Machine, Report, Request, Scope, StateId};

/// What `transition` and `react` can ask of their machine.
///
/// Nothing moves when a request is made: the machine settles after every active state has had its
/// turn. A request only adds moves, so one orthogonal branch never undoes another's exit.
/// [`Requests`](crate::Requests) has the rarer ones.
pub struct Control<'a, M: Machine> {
    pub(crate) scope: Scope<'a, M>,
    /// The state has requested a move, reported or consumed.
    pub(crate) stops: bool,
    pub(crate) report: Option<Report>,
}

impl<M: Machine> Control<'_, M> {
    /// Moves to `S` and its initial sub-states, or those that its regions choose. If `S` is active it
    /// stays, with no calls, and the regions below it start over.
    #[doc(alias = "changeTo")]
    #[inline(always)]
    pub fn change_to<S>(&mut self)
    where
        M: Has<S>,
    {
        request::<M, Self, { Request::ChangeTo as usize }>(self, M::ID);
    }

    /// Like [`change_to`](Self::change_to), but an active `S` leaves and enters again.
    #[inline]
    pub fn reenter<S>(&mut self)
    where
        M: Has<S>,
    {
        request::<M, Self, { Request::Reenter as usize }>(self, M::ID);
    }

    /// Moves to `S` and the sub-states that its regions remember, all the way down.
    #[inline]
    pub fn resume<S>(&mut self)
    where
        M: Has<S>,
    {
        request::<M, Self, { Request::Resume as usize }>(self, M::ID);
    }

    /// Moves to `S`, its remembered sub-state, and the initial ones below that.
    #[inline]
    pub fn resume_shallow<S>(&mut self)
    where
        M: Has<S>,
    {
        request::<M, Self, { Request::ResumeShallow as usize }>(self, M::ID);
    }

    /// Moves nothing: the nearest composite above `S` now remembers its branch.
    #[inline]
    pub fn schedule<S>(&mut self)
    where
        M: CanSchedule<S>,
    {
        schedule_state::<M, S>(self);
    }

    /// In `react`, keeps the event from the heads above. In `transition`, silences the sub-states'
    /// `transition` for this step.
    #[inline]
    pub fn consume(&mut self) {
        self.stops = true;
    }

    /// Reports that the state has done its work. Like a move, this consumes.
    ///
    /// Before the machine settles, the region above takes the next step of its
    /// [`Plan`](crate::Plan), or else its head gets [`succeeded`](crate::State::succeeded). An
    /// orthogonal region waits until all its branches have succeeded.
    #[inline]
    pub fn succeed(&mut self)
    where
        M: CanComplete,
    {
        self.report = Some(Report::Success);
    }

    /// Reports that the state cannot do its work. Like a move, this consumes. Before the machine
    /// settles, the head above gets [`failed`](crate::State::failed).
    #[inline]
    pub fn fail(&mut self)
    where
        M: CanComplete,
    {
        self.report = Some(Report::Failure);
    }
}

impl<M: Machine> Requester<M> for Control<'_, M> {
    const OVERRULES: bool = false;

    #[inline(always)]
    fn store(this: &mut Self) -> &mut Store<M> {
        this.scope.store
    }

    #[inline(always)]
    fn prepare(this: &mut Self, moves: bool) -> Option<StateId> {
        this.stops |= moves;
        if M::OBSERVED { this.scope.caller() } else { None }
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
