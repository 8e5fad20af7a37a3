//! The passes that give the active states their turn: `update` with `transition`, and `react`.

use super::asked::{Question, consult};
use super::bits::Words;
use super::hooks::{React, Transition, Update, call};
use super::layout::Dispatch;
use super::pending::Pending;
use super::setting::Setting;
use super::shape::Child;
use super::site::Site;
use super::store::Store;
use super::walk::{Walk, each_active, from_top};
use crate::{Callback, Machine, Record, Report};

pub struct Visit<'a, M: Machine, C: ?Sized> {
    pub(super) active: &'a M::Bits,
    pub(super) pending: &'a mut Pending<M>,
    pub(super) store: &'a mut Store<M>,
    pub(super) states: &'a mut M::States,
    pub(super) context: &'a mut C,
    /// Some state requested a move.
    pub(super) moved: bool,
    /// The first bit of each region whose head silenced it; `None` spares idle steps the clearing.
    pub(super) silencers: &'a mut Option<M::Bits>,
    /// The slots of the states that reported success, and of those that reported failure.
    pub(super) reports: [M::Reports; 2],
}

impl<M: Dispatch<C>, C: ?Sized> Visit<'_, M, C> {
    /// With `RETRY`, nothing is updated, and only the states that `silencers` has silenced get their
    /// `transition`.
    #[inline(always)]
    pub fn update<const RETRY: bool>(&mut self) {
        let above = if RETRY { Above::Silent } else { Above::Open };
        from_top(Updating::<M, C, RETRY> { visit: self, above });
    }

    /// Tells whether the event was handled.
    #[inline(always)]
    pub fn react(&mut self, event: &M::Event<'_>) -> bool {
        from_top(Reacting { visit: self, event })
    }
}

impl<M: Machine, C: ?Sized> Visit<'_, M, C> {
    /// Runs a callback that has a `Control`. Tells whether it requested a move, reported or consumed.
    #[inline(always)]
    pub(super) fn control<S: Site<M, C>>(
        &mut self,
        site: S,
        child: Child,
        question: impl Question<M>,
    ) -> bool {
        let (planes, data) =
            ((self.active, &mut *self.pending), (&mut *self.store, &mut *self.states));
        let answer = consult(site, planes, data, child, question, self.context);
        self.moved |= answer.moved;
        if let (true, Some(report)) = (M::COMPLETES, answer.report) {
            self.report(site, child, report);
            return true;
        }
        answer.moved | answer.stopped
    }

    pub(super) fn report<S: Site<M, C>>(&mut self, site: S, child: Child, report: Report) {
        let [succeeded, failed] = &mut self.reports;
        succeeded.set_bit(site.shape().slot(child), report == Report::Success);
        failed.set_bit(site.shape().slot(child), report == Report::Failure);
        self.store
            .observe(|info| Record::Report { by: info(site.shape().child_id::<M>(child)), report });
    }
}

/// What the heads above a region did with their `transition`.
#[derive(Clone, Copy)]
enum Above {
    Open,
    /// The region's own head has just silenced it.
    Silences,
    /// Its head was not asked either.
    Silent,
}

struct Updating<'v, 'a, M: Machine, C: ?Sized, const RETRY: bool> {
    visit: &'v mut Visit<'a, M, C>,
    above: Above,
}

impl<M: Machine, C: ?Sized, const RETRY: bool> Walk<M, C> for Updating<'_, '_, M, C, RETRY> {
    const READS_TABLES: bool = RETRY && M::READS_TABLES;

    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let Self { visit, above } = self;
        let asks = match above {
            Above::Open => true,
            Above::Silences => {
                visit.silencers.get_or_insert(Words::ZERO).set_bit(site.shape().start(), true);
                false
            }
            Above::Silent => {
                RETRY && matches!(visit.silencers, Some(set) if set.bit(site.shape().start()))
            }
        };
        each_active(
            site,
            visit.active,
            #[inline(always)]
            |child| {
                if !RETRY {
                    let (setting, errand) =
                        (Setting::new(visit.active, visit.store), (Callback::Update, Update));
                    call(site, visit.states, child, setting, errand, visit.context);
                }
                let above = if !asks {
                    Above::Silent
                } else if visit.control(site, child, Transition) {
                    Above::Silences
                } else {
                    Above::Open
                };
                site.descend(child, Updating::<M, C, RETRY> { visit, above })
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
    const READS_TABLES: bool = false;

    #[inline(always)]
    fn region<S: Site<M, C>>(self, site: S) -> bool {
        let Self { visit, event } = self;
        each_active(
            site,
            visit.active,
            #[inline(always)]
            |child| {
                (!M::PARENT_FIRST && site.descend(child, Reacting { visit, event }))
                    || visit.control(site, child, React::<M>(event))
                    || (M::PARENT_FIRST && site.descend(child, Reacting { visit, event }))
            },
        )
    }
}
