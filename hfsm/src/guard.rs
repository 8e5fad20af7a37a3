use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::requester::{Requester, request, schedule_state};
use crate::rules::{Store, Tables};
use crate::{CanSchedule, Has, Machine, Request, Scope, StateId};

/// What `substitute` and `leave_guard` can ask of their machine.
///
/// A guard's request is written the whole way from the root, so it replaces the move that is being
/// asked about. [`Requests`](crate::Requests) has the rarer ones.
pub struct Guard<'a, M: Machine> {
    pub(crate) scope: Scope<'a, M>,
    pub(crate) answer: Answer,
    /// The state whose `substitute` runs; the root in a `leave_guard`, before which nothing is pinned.
    pub(crate) passed: StateId,
    /// The address of the default guard that ran last. See [`__is_default`](Self::__is_default).
    pub(crate) default: usize,
}

/// What a guard did with its handle.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "each can go with any other")]
pub struct Answer {
    /// The state or one of its mixins has a guard of its own.
    pub written: bool,
    pub moved: bool,
    pub scheduled: bool,
    pub cancelled: bool,
}

impl<M: Machine> Guard<'_, M> {
    /// Moves to `S` and its initial sub-states, or those that its regions choose. If `S` is active it
    /// stays, with no calls, and the regions below it start over.
    #[doc(alias = "changeTo")]
    #[inline]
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

    /// Drops the switch that would bring this state in, or in `leave_guard` those that would make it
    /// leave. Switches in other branches go on.
    ///
    /// It acts after the guard returns, and only if the state is still due to move. On first entry
    /// there is nothing to stay in: it resets the nearest composite above that is not at its
    /// initial sub-state, and is ignored if there is none.
    #[inline]
    pub fn cancel(&mut self) {
        self.answer.cancelled = true;
    }

    /// Whether `S` is due to leave, as the requests now stand.
    #[must_use]
    pub fn comes_from<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.scope.store.regions.will_leave(M::ID)
    }

    /// Whether `S` is due to enter, as the requests now stand. False below a region that has yet to
    /// choose: outer regions choose first.
    #[must_use]
    pub fn goes_to<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.scope.store.regions.will_enter(M::ID)
    }
}

/// A state is asked once in a settling, so the engine has to remember who has agreed. For the many
/// states with no guard it need not, and then all the asking compiles to nothing.
///
/// A default guard therefore leaves its own address, and its caller compares that with the address of
/// what it called. A mere flag would also be set by a real guard that calls another state's default.
/// The compiler may give one function two addresses, which only costs the remembering, or give two
/// functions one, which it does only if they act alike.
#[doc(hidden)]
impl<M: Machine> Guard<'_, M> {
    #[inline(always)]
    pub fn __is_default(&mut self, guard: *const ()) {
        self.default = guard as usize;
    }

    #[inline(always)]
    pub fn __has_called(&mut self, guard: *const ()) {
        self.answer.written |= self.default != guard as usize;
    }
}

impl<M: Machine> Requester<M> for Guard<'_, M> {
    const OVERRULES: bool = true;

    #[inline]
    fn store(this: &mut Self) -> &mut Store<M> {
        this.scope.store
    }

    #[inline]
    fn prepare(this: &mut Self, moves: bool) -> Option<StateId> {
        let Answer { moved, scheduled, .. } = &mut this.answer;
        if !(*moved || *scheduled) {
            this.scope.store.regions.pin_passed(M::node(this.passed));
        }
        *(if moves { moved } else { scheduled }) = true;
        this.scope.caller()
    }
}

impl<'a, M: Machine> Deref for Guard<'a, M> {
    type Target = Scope<'a, M>;

    #[inline]
    fn deref(&self) -> &Scope<'a, M> {
        &self.scope
    }
}

impl<M: Machine> DerefMut for Guard<'_, M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.scope
    }
}

impl<M: Machine> fmt::Debug for Guard<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Guard").field(&self.scope).finish()
    }
}
