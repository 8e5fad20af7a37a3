use core::fmt;

use crate::engine::{Store, View};
use crate::{Has, Machine, StateId};

/// What `enter`, `update` and `leave` can ask of their machine.
///
/// [`Control`](crate::Control) and [`Guard`](crate::Guard) dereference to it. Queries tell the
/// regions as they stand: a region's sub-state changes after the old one has left and before the
/// new one enters.
pub struct Scope<'a, M: Machine> {
    pub(crate) active: &'a M::Bits,
    pub(crate) store: &'a mut Store<M>,
    pub(crate) resumed: bool,
}

impl<'a, M: Machine> Scope<'a, M> {
    #[inline(always)]
    pub(crate) fn new(active: &'a M::Bits, store: &'a mut Store<M>) -> Self {
        Self { active, store, resumed: false }
    }

    /// Whether the state `S` is active.
    #[must_use]
    #[inline(always)]
    pub fn is_active<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.view().is_active::<S>()
    }

    /// Whether `S` is inactive and the nearest composite above it remembers its branch.
    #[must_use]
    #[inline(always)]
    pub fn is_resumable<S>(&self) -> bool
    where
        M: Has<S>,
    {
        self.view().is_resumable::<S>()
    }

    /// Whether the state `id` is active. False for an id outside the machine.
    #[must_use]
    pub fn is_active_id(&self, id: StateId) -> bool {
        self.view().is_active_id(id)
    }

    /// Whether the state `id` is inactive and remembered. False for an id outside the machine.
    #[must_use]
    pub fn is_resumable_id(&self, id: StateId) -> bool {
        self.view().is_resumable_id(id)
    }

    /// In `enter`: whether the state is being resumed rather than started afresh. That holds for the
    /// target of `resume` or `resume_shallow`, the states entered on the way to it, and those picked
    /// from history.
    #[must_use]
    #[inline(always)]
    pub fn is_resume(&self) -> bool {
        self.resumed
    }

    #[inline(always)]
    fn view(&self) -> View<'_, M> {
        View::new(self.active, self.store)
    }
}

/// Implemented by nothing: it turns a request in the wrong callback into a useful error.
#[diagnostic::on_unimplemented(
    message = "`enter`, `update` and `leave` cannot request a transition",
    label = "requested here",
    note = "make the request from `transition`, `react` or `substitute`"
)]
pub trait RequestedFromScope {}

#[doc(hidden)]
#[allow(clippy::unused_self)]
impl<M: Machine> Scope<'_, M> {
    pub fn change_to<S: RequestedFromScope>(&self) {}
    pub fn reenter<S: RequestedFromScope>(&self) {}
    pub fn resume<S: RequestedFromScope>(&self) {}
    pub fn resume_shallow<S: RequestedFromScope>(&self) {}
    pub fn schedule<S: RequestedFromScope>(&self) {}
}

impl<M: Machine> fmt::Debug for Scope<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").field("active", &self.view()).finish_non_exhaustive()
    }
}
