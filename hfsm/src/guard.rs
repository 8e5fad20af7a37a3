use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::requester::{Requester, locate};
use crate::rules::Store;
use crate::{CanSchedule, Has, Machine, Request, Scope, StateId};

/// What `substitute` and `leave_guard` can ask of their machine.
///
/// A guard's request chooses for every composite from the root down, so it replaces the move that is being
/// asked about. [`Requests`](crate::Requests) has the rarer requests.
pub struct Guard<'a, M: Machine> {
    pub(crate) scope: Scope<'a, M>,
    pub(crate) answer: Answer,
    /// The state's region in `substitute`; in `leave_guard`, a number that no region has.
    pub(crate) entering: usize,
    /// The address of the default guard that ran last. See [`is_default`](Self::is_default).
    pub(crate) default: usize,
}

/// What a state has done with its [`Guard`].
#[derive(Clone, Copy, Debug)]
pub struct Answer(pub(crate) u8);

impl Answer {
    /// What a guard starts with.
    pub const NOTHING: Self = Self(0);
    pub(crate) const MOVED: u8 = 1;
    pub(crate) const SCHEDULED: u8 = 1 << 1;
    pub(crate) const CANCELLED: u8 = 1 << 2;
    /// The state or one of its mixins has a guard that is not the default.
    const WRITTEN: u8 = 1 << 3;

    #[inline(always)]
    pub(crate) const fn has(self, any: u8) -> bool {
        self.0 & any != 0
    }

    #[inline]
    pub(crate) const fn has_acted(self) -> bool {
        self.has(!Self::WRITTEN)
    }
}

impl<M: Machine> Guard<'_, M> {
    /// Moves to `S` and its initial sub-states, or those that its composites choose. If `S` is active it
    /// stays, with no calls, and the composites below it start over.
    #[doc(alias = "changeTo")]
    #[inline]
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
    #[inline]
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

    /// Drops the switch that would bring this state in, or in `leave_guard` those that would make it
    /// leave. Switches in other regions go on.
    ///
    /// It acts after the guard returns, and only if the state is still due to move. On first entry
    /// there is nothing to stay in: it resets the nearest composite above that is not at its
    /// initial sub-state, and is ignored if there is none.
    #[inline]
    pub fn cancel(&mut self) {
        self.answer.0 |= Answer::CANCELLED;
    }

    /// Whether `S` is due to leave, as the requests now stand.
    #[must_use]
    pub fn comes_from<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.scope.store.regions.will_leave(M::ID)
    }

    /// Whether `S` is due to enter, as the requests now stand. False below a composite that has yet to
    /// choose: outer ones choose first.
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
impl<M: Machine> Guard<'_, M> {
    #[inline(always)]
    pub(crate) fn is_default(&mut self, guard: *const ()) {
        self.default = guard as usize;
    }

    #[inline(always)]
    pub(crate) fn has_called(&mut self, guard: *const ()) {
        if self.default != guard as usize {
            self.answer.0 |= Answer::WRITTEN;
        }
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
        if !this.answer.has(Answer::MOVED | Answer::SCHEDULED) {
            this.scope.store.regions.pin_passed(this.entering);
        }
        this.answer.0 |= if moves { Answer::MOVED } else { Answer::SCHEDULED };
        this.scope.store.caller()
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
