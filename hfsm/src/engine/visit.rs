//! The passes that give the active states their turn: `update` with `transition`, and `react`.

use super::asked::{Question, consult};
use super::bits::Words;
use super::hooks::{React, Transition, Update, call};
use super::layout::{Branches, Dispatch};
use super::parts::Parts;
use super::pending::Pending;
use super::setting::Setting;
use super::shape::Child;
use super::store::Store;
use super::walk::{Walk, each_active};
use crate::{Callback, Machine, Record, Report};

pub struct Visit<'a, M: Machine, C: ?Sized> {
    pub(super) active: &'a M::Bits,
    pub(super) store: &'a mut Store<M>,
    states: &'a mut M::States,
    context: &'a mut C,
    pub pending: Pending<M>,
    /// Some state requested a move.
    pub moved: bool,
    /// The slots of the states that silenced those below them.
    pub silencers: M::Set,
    /// The slots of the states that reported success, and of those that reported failure.
    pub(super) reports: [M::Reports; 2],
}

impl<'a, M: Dispatch<C>, C: ?Sized> Visit<'a, M, C> {
    #[inline(always)]
    pub fn new(parts: &'a mut Parts<M>, active: &'a M::Bits, context: &'a mut C) -> Self {
        let Parts { store, states, .. } = parts;
        let (pending, silencers, reports) = (Pending::NONE, Words::ZERO, [Words::ZERO; 2]);
        Self { active, store, states, context, pending, moved: false, silencers, reports }
    }

    #[inline(always)]
    pub fn update(&mut self) {
        Updating { visit: self, silenced: false }.region::<M::Top>();
    }

    /// Gives the states that `silencers` silenced their `transition` after all.
    #[inline(always)]
    pub fn retry(&mut self) {
        Retrying { visit: self, released: false }.region::<M::Top>();
    }

    /// Tells whether the event was handled.
    #[inline(always)]
    pub fn react(&mut self, event: &M::Event<'_>) -> bool {
        Reacting { visit: self, event }.region::<M::Top>()
    }
}

impl<M: Machine, C: ?Sized> Visit<'_, M, C> {
    /// Runs a callback that has a `Control`. Tells whether it requested a move, reported or consumed.
    #[inline(always)]
    pub(super) fn control<R: Branches<M, C>>(
        &mut self,
        child: Child,
        question: impl Question<M>,
    ) -> bool {
        let (planes, data) =
            ((self.active, &mut self.pending), (&mut *self.store, &mut *self.states));
        let answer = consult::<M, C, R, _>(planes, data, child, question, self.context);
        self.moved |= answer.moved;
        if let (true, Some(report)) = (M::COMPLETES, answer.report) {
            self.report::<R>(child, report);
            return true;
        }
        answer.moved | answer.stopped
    }

    pub(super) fn report<R: Branches<M, C>>(&mut self, child: Child, report: Report) {
        let [succeeded, failed] = &mut self.reports;
        succeeded.set_bit(R::SHAPE.slot(child), report == Report::Success);
        failed.set_bit(R::SHAPE.slot(child), report == Report::Failure);
        self.store
            .observe(|info| Record::Report { by: info(R::SHAPE.child_id::<M>(child)), report });
    }
}

struct Updating<'v, 'a, M: Machine, C: ?Sized> {
    visit: &'v mut Visit<'a, M, C>,
    silenced: bool,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Updating<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { visit, silenced } = self;
        each_active::<M, C, R>(
            visit.active,
            #[inline(always)]
            |child| {
                let (setting, errand) =
                    (Setting::new(visit.active, visit.store), (Callback::Update, Update));
                call::<M, C, R, _>(visit.states, child, setting, errand, visit.context);
                let silences = !silenced && visit.control::<R>(child, Transition);
                if silences {
                    visit.silencers.set_bit(R::SHAPE.slot(child), true);
                }
                R::descend(child, Updating { visit, silenced: silenced | silences })
            },
        )
    }
}

struct Retrying<'v, 'a, M: Machine, C: ?Sized> {
    visit: &'v mut Visit<'a, M, C>,
    /// A silencer is above.
    released: bool,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Retrying<'_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { visit, released } = self;
        each_active::<M, C, R>(
            visit.active,
            #[inline(always)]
            |child| {
                if released && visit.control::<R>(child, Transition) {
                    return false;
                }
                let released = released || visit.silencers.bit(R::SHAPE.slot(child));
                R::descend(child, Retrying { visit, released })
            },
        )
    }
}

/// Tells whether the event was handled in or below the region.
struct Reacting<'v, 'a, 'e, M: Machine + 'e, C: ?Sized> {
    visit: &'v mut Visit<'a, M, C>,
    event: &'v M::Event<'e>,
}

impl<M: Machine, C: ?Sized> Walk<M, C> for Reacting<'_, '_, '_, M, C> {
    #[inline(always)]
    fn region<R: Branches<M, C>>(self) -> bool {
        let Self { visit, event } = self;
        each_active::<M, C, R>(
            visit.active,
            #[inline(always)]
            |child| {
                (!M::PARENT_FIRST && R::descend(child, Reacting { visit, event }))
                    || visit.control::<R>(child, React::<M>(event))
                    || (M::PARENT_FIRST && R::descend(child, Reacting { visit, event }))
            },
        )
    }
}
