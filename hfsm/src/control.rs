use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::engine::{Asked, Requester, Source};
use crate::{CanComplete, CanSchedule, Has, Machine, Report, Request, Scope};

/// What `transition` and `react` can ask of their machine.
///
/// Nothing moves when a request is made: the machine settles after every active state has had its
/// turn. A request only adds moves, so one orthogonal branch never undoes another's exit.
/// [`Requests`](crate::Requests) has the rarer ones.
pub struct Control<'a, M: Machine>(pub(crate) Asked<'a, M>);

impl<M: Machine> Control<'_, M> {
    /// Moves to `S` and its initial sub-states, or those that its regions choose. If `S` is active it
    /// stays, with no calls, and the regions below it start over.
    #[doc(alias = "changeTo")]
    #[inline(always)]
    pub fn change_to<S>(&mut self)
    where
        M: Has<S>,
    {
        self.requester().request::<S>(Request::ChangeTo);
    }

    /// Like [`change_to`](Self::change_to), but an active `S` leaves and enters again.
    #[inline(always)]
    pub fn reenter<S>(&mut self)
    where
        M: Has<S>,
    {
        self.requester().request::<S>(Request::Reenter);
    }

    /// Moves to `S` and the sub-states that its regions remember, all the way down.
    #[inline(always)]
    pub fn resume<S>(&mut self)
    where
        M: Has<S>,
    {
        self.requester().request::<S>(Request::Resume);
    }

    /// Moves to `S`, its remembered sub-state, and the initial ones below that.
    #[inline(always)]
    pub fn resume_shallow<S>(&mut self)
    where
        M: Has<S>,
    {
        self.requester().request::<S>(Request::ResumeShallow);
    }

    /// Moves nothing: the nearest composite above `S` now remembers its branch.
    #[inline(always)]
    pub fn schedule<S>(&mut self)
    where
        M: CanSchedule<S>,
    {
        self.requester().schedule::<S>();
    }

    /// In `react`, keeps the event from the heads above. In `transition`, silences the sub-states'
    /// `transition` for this step.
    #[inline(always)]
    pub fn consume(&mut self) {
        self.0.answer.stopped = true;
    }

    /// Reports that the state has done its work. Like a move, this consumes.
    ///
    /// Before the machine settles, the region above takes the next step of its
    /// [`Plan`](crate::Plan), or else its head gets [`succeeded`](crate::State::succeeded). An
    /// orthogonal region waits until all its branches have succeeded.
    #[inline(always)]
    pub fn succeed(&mut self)
    where
        M: CanComplete,
    {
        self.0.answer.report = Some(Report::Success);
    }

    /// Reports that the state cannot do its work. Like a move, this consumes. Before the machine
    /// settles, the head above gets [`failed`](crate::State::failed).
    #[inline(always)]
    pub fn fail(&mut self)
    where
        M: CanComplete,
    {
        self.0.answer.report = Some(Report::Failure);
    }
}

impl<M: Machine> Source<M> for Control<'_, M> {
    #[inline(always)]
    fn requester(&mut self) -> Requester<'_, M> {
        Requester::for_state(&mut self.0, false)
    }
}

impl<'a, M: Machine> Deref for Control<'a, M> {
    type Target = Scope<'a, M>;

    #[inline(always)]
    fn deref(&self) -> &Scope<'a, M> {
        &self.0.scope
    }
}

impl<M: Machine> DerefMut for Control<'_, M> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0.scope
    }
}

impl<M: Machine> fmt::Debug for Control<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Control").field(&self.0.scope).finish()
    }
}
