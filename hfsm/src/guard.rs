use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::engine::{Asked, Fate, Forecast, Requester, Source};
use crate::{CanSchedule, Has, Machine, Request, Scope};

/// What `substitute` and `leave_guard` can ask of their machine.
///
/// A guard's request is written the whole way from the root, so it replaces the move that is being
/// asked about. [`Requests`](crate::Requests) has the rarer ones.
pub struct Guard<'a, M: Machine>(pub(crate) Asked<'a, M>);

impl<M: Machine> Guard<'_, M> {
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

    /// Drops the switch that would bring this state in, or in `leave_guard` those that would make it
    /// leave. Switches in other branches go on.
    ///
    /// It acts after the guard returns, and only if the state is still due to move. On first entry
    /// there is nothing to stay in: it resets the nearest composite above that is not at its
    /// initial sub-state, and is ignored if there is none.
    #[inline(always)]
    pub fn cancel(&mut self) {
        self.0.answer.stopped = true;
    }

    /// Whether `S` is due to leave, as the requests now stand.
    #[must_use]
    pub fn comes_from<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.forecast().leaves(M::ID)
    }

    /// Whether `S` is due to enter, as the requests now stand. False below a region that has yet to
    /// choose: outer regions choose first.
    #[must_use]
    pub fn goes_to<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.forecast().of(M::ID) == Fate::Arrives
    }

    fn forecast(&self) -> Forecast<'_, M> {
        let Asked { scope: Scope { setting, .. }, pending, .. } = &self.0;
        Forecast { active: setting.active, store: setting.store, pending }
    }
}

impl<M: Machine> Source<M> for Guard<'_, M> {
    #[inline(always)]
    fn requester(&mut self) -> Requester<'_, M> {
        Requester::for_state(&mut self.0, true)
    }
}

impl<'a, M: Machine> Deref for Guard<'a, M> {
    type Target = Scope<'a, M>;

    #[inline(always)]
    fn deref(&self) -> &Scope<'a, M> {
        &self.0.scope
    }
}

impl<M: Machine> DerefMut for Guard<'_, M> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0.scope
    }
}

impl<M: Machine> fmt::Debug for Guard<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Guard").field(&self.0.scope).finish()
    }
}
