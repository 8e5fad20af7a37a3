use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::engine::Asked;
use crate::request::{Requester, Source};
use crate::{CanSchedule, Has, Machine, Request, Scope};

/// What `substitute` can ask of its machine.
///
/// A guard's request is written the whole way from the root, so it replaces the move that is being
/// asked about. [`Requests`](crate::Requests) has the rarer ones.
pub struct Guard<'a, M: Machine>(pub(crate) Asked<'a, M>);

impl<M: Machine> Guard<'_, M> {
    /// Moves to `S` and its initial sub-states. If `S` is active it stays, with no calls, and the
    /// regions below it go back to their initial sub-states.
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

    /// Drops the switch that would bring this state in; switches in other branches go on.
    ///
    /// It acts after the guard returns, and only if the state is still due to enter. On first entry
    /// there is nothing to stay in: it resets the nearest composite above that is not at its
    /// initial sub-state, and is ignored if there is none.
    #[inline(always)]
    pub fn cancel(&mut self) {
        self.0.answer.stopped = true;
    }
}

impl<M: Machine> Source<M> for Guard<'_, M> {
    #[inline(always)]
    fn requester(&mut self) -> Requester<'_, M> {
        Requester::of(&mut self.0, true)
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
