//! The part of a machine that callbacks can change through their handles.

use core::fmt;
use core::panic::Location;

use super::caller::CallerSlot;
use super::layout::Layout;
use super::queue::FollowUps;
use super::regions::Regions;
use super::reports::Reports;
use super::slots::{Payloads, Steps};
use super::words::{Uncompared, Words};
use crate::{Record, StateId, StateInfo};

/// The regions, and whatever the machine's options add.
///
/// The regions come first in a machine, where a microcontroller reaches them with short instructions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Store<M: Layout> {
    pub regions: Regions<M>,
    pub(crate) reports: Reports<M::Reports, M::Awaited>,
    /// The rows whose actions wait for their moves.
    pub(crate) actions: M::Actions,
    /// The targets of the pending requests that no leave guard stops.
    pub(crate) forced: M::Forced,
    /// The states with an activity that have entered since their driver last looked.
    pub(crate) entered: Uncompared<M::Entered>,
    /// The state being called, if there is an observer.
    pub(crate) caller: M::Caller,
    pub(crate) queue: M::Queue,
    pub(crate) payloads: M::Payloads,
    pub(crate) steps: M::Steps,
    pub(crate) observer: M::Watcher,
}

impl<M: Layout> Store<M> {
    pub(crate) const fn new(observer: M::Watcher) -> Self {
        Self {
            regions: Regions::NEW,
            reports: Reports::NONE,
            actions: Words::ZERO,
            forced: Words::ZERO,
            entered: Uncompared(Words::ZERO),
            payloads: Payloads::EMPTY,
            steps: Steps::EMPTY,
            queue: FollowUps::EMPTY,
            observer,
            caller: CallerSlot::NOBODY,
        }
    }

    /// Notes that the state with this `activity` has entered.
    #[inline]
    pub fn note_entry(&mut self, activity: usize) {
        self.entered.0.insert(activity);
    }

    /// The state being called. Known only if there is an observer.
    #[inline]
    pub(crate) fn caller(&mut self) -> Option<StateId> {
        if M::OBSERVED { self.caller.get().map(|caller| caller.state) } else { None }
    }

    /// Notes the user's line, for the request that follows.
    #[inline]
    #[track_caller]
    pub(crate) fn locate(&mut self) {
        if let Some(caller) = self.caller.get() {
            caller.location.0 = Some(Location::caller());
        }
    }

    /// Tells the observer, if there is one. `record` is given a way to look states up.
    #[inline]
    pub(crate) fn observe(
        &mut self,
        record: impl FnOnce(fn(StateId) -> StateInfo<'static>) -> Record<'static>,
    ) {
        if M::OBSERVED {
            M::notify_watcher(&mut self.observer, &record(|id| M::NAMED_TREE.at(id)));
        }
    }
}

/// The active states.
impl<M: Layout> fmt::Debug for Store<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(M::NAMED_TREE.active(|id| self.regions.is_active_id(id))).finish()
    }
}

/// The outline of the tree.
impl<M: Layout> fmt::Display for Store<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        M::NAMED_TREE.outline(|id| self.regions.is_active_id(id)).fmt(f)
    }
}
