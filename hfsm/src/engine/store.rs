//! The part of a machine that callbacks can change through their handles.

use super::bits::Words;
use super::layout::Layout;
use super::shape::{Child, Shape};
use super::slots::{FollowUps, Slots};
use crate::{Machine, Observer, Record, StateId, StateInfo};

/// The fields of a [`Store`], generic over each so that they can derive what they all have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fields<History, Reports, Payloads, Steps, Queue, Watcher> {
    /// The sub-state that `resume` would pick for each composite. It is written on entry and by
    /// `schedule`, so leaving costs nothing.
    pub(crate) history: History,
    /// The slots of the orthogonal branches that have succeeded and wait for the others.
    pub(crate) finished: Reports,
    pub(crate) payloads: Payloads,
    pub(crate) steps: Steps,
    pub(crate) queue: Queue,
    pub(crate) observer: Watcher,
}

pub type FieldsOf<M> = Fields<
    <M as Layout>::History,
    <M as Layout>::Reports,
    <M as Layout>::Payloads,
    <M as Layout>::Steps,
    <M as Layout>::Queue,
    <M as Layout>::Watcher,
>;

/// History, and whatever the machine's options add.
pub struct Store<M: Layout>(pub(crate) FieldsOf<M>);

impl<M: Layout> Copy for Store<M> where FieldsOf<M>: Copy {}

impl<M: Layout> Clone for Store<M>
where
    FieldsOf<M>: Clone,
{
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M: Layout> Store<M> {
    pub(crate) const fn new(observer: M::Watcher) -> Self {
        Self(Fields {
            history: Words::ZERO,
            finished: Words::ZERO,
            payloads: Slots::EMPTY,
            steps: Slots::EMPTY,
            queue: FollowUps::EMPTY,
            observer,
        })
    }

    #[inline(always)]
    pub(crate) fn remembered(&self, region: Shape) -> Child {
        region.remembered(&self.0.history)
    }

    #[inline(always)]
    pub(crate) fn remember(&mut self, region: Shape, child: Child) {
        region.remember(&mut self.0.history, child);
    }
}

impl<M: Machine> Store<M> {
    /// Tells the observer, if there is one. `record` is given a way to look states up.
    #[inline(always)]
    pub(crate) fn observe(
        &mut self,
        record: impl FnOnce(fn(StateId) -> StateInfo<'static>) -> Record<'static>,
    ) {
        if M::OBSERVED {
            self.0.observer.observe(&record(|id| M::TREE.at(id)));
        }
    }
}
