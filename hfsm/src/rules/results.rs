//! When a success or a failure is kept, and when it is forgotten.

use super::forecast::Journey;
use super::layout::{Layout, Tables};
use super::queue::FollowUps;
use super::shape::{FIRST, NONE, TOP};
use super::store::Store;
use super::verdict::Move;
use super::words::Words;
use crate::{Record, Report, StateId};

impl<M: Layout> Store<M> {
    /// The word of `awaited` that has the target of the latest request, plus one.
    const LATEST: usize = M::REGIONS.len();

    /// Notes how the work of the state `id` ended, in place of what it said earlier.
    pub(crate) fn report(&mut self, id: StateId, report: Report) {
        self.reports.succeeded.assign(id.index(), report == Report::Success);
        self.reports.failed.assign(id.index(), report == Report::Failure);
        self.reports.kept_origins.remove(id.index());
        self.observe(|info| Record::Report { by: info(id), report });
    }

    /// What the state `id` has reported in this turn. With `again`, also a success whose step waits.
    pub(crate) fn take_report(&mut self, id: StateId, again: bool) -> Option<Report> {
        let reports = &mut self.reports;
        let waits = again && !reports.refused.0.contains(id.index());
        if reports.succeeded.contains(id.index())
            || waits && reports.kept_origins.contains(id.index())
        {
            reports.kept_origins.remove(id.index());
            Some(Report::Success)
        } else {
            reports.failed.contains(id.index()).then_some(Report::Failure)
        }
    }

    /// The result that `head` is to hear again.
    pub(crate) fn kept_result(&self, head: StateId) -> Option<Report> {
        if self.reports.refused.0.contains(head.index()) {
            None
        } else if self.reports.kept_successes.contains(head.index()) {
            Some(Report::Success)
        } else {
            self.reports.kept_failures.contains(head.index()).then_some(Report::Failure)
        }
    }

    /// The ids of the branches of `head`; none unless it heads an orthogonal.
    pub(crate) fn branches_of(head: StateId) -> impl Iterator<Item = usize> + Clone {
        let branches = M::regions_of(M::node(head)).filter(|&region| M::is_branch(region));
        branches.map(|branch| M::sub_state(branch, FIRST).index())
    }

    /// Notes that `head` is about to hear `result`, in place of any that was kept for it.
    pub(crate) fn begin_result(&mut self, head: StateId, result: Report) {
        self.reports.kept_successes.assign(head.index(), result == Report::Success);
        self.reports.kept_failures.assign(head.index(), result == Report::Failure);
        self.reports.awaited.set_word(Self::LATEST, 0);
    }

    /// Keeps that result if `head` has asked for a move since, until the move is made.
    #[allow(clippy::cast_possible_truncation, reason = "the word is a `u16`")]
    pub(crate) fn end_result(&mut self, head: StateId) {
        let Some(target) = self.reports.awaited.word(Self::LATEST).checked_sub(1) else {
            return self.drop_result(head);
        };
        let enters = self.regions.move_to(StateId::new(target as u16)).enters;
        self.reports.awaited.set_word(M::node(head).below(), (target + 1) << 1 | u32::from(enters));
        self.regions.note_unusual();
    }

    /// A head that stays active then waits for all its branches again.
    fn drop_result(&mut self, head: StateId) {
        if self.reports.kept_successes.contains(head.index()) {
            Self::branches_of(head).for_each(|id| self.reports.finished.remove(id));
        }
        self.reports.kept_successes.remove(head.index());
        self.reports.kept_failures.remove(head.index());
    }

    /// Takes back the success of a branch, and with it that of its orthogonal.
    pub(crate) fn unfinish(&mut self, branch: usize) {
        self.reports.finished.remove(M::sub_state(branch, FIRST).index());
        self.reports.kept_successes.remove(M::head_of(branch).index());
    }

    /// Notes the target of a request, and the active regions that it starts over.
    pub(super) fn note_request(&mut self, target: StateId, overrules: bool) {
        if !overrules {
            self.reports.awaited.set_word(Self::LATEST, u32::from(target.number()) + 1);
        }
        let node = M::node(target);
        if node.below() == TOP || self.regions.active(node.below()) == NONE {
            return;
        }
        for region in M::regions_below(node) {
            self.reports.resets.0.assign(region, !self.regions.resumes(region));
        }
    }

    /// Whether a pending request starts the regions below `id` over, and so moves some state there.
    pub(crate) fn is_reset(&self, id: StateId) -> bool {
        let node = M::node(id);
        self.reports.resets.0.contains(node.below()) && self.regions.switches_below(node)
    }

    /// Forgets each result whose move is about to be made, or whose state leaves or is reset.
    #[allow(clippy::cast_possible_truncation, reason = "the word is a `u16`")]
    pub(super) fn judge_results(&mut self, refused: bool) {
        let reports = &self.reports;
        if !reports.any_kept()
            && (reports.resets.0 == Words::ZERO || reports.finished == Words::ZERO)
        {
            return;
        }
        for region in 0..M::REGIONS.len() {
            let (head, awaited) = (M::head_of(region), self.reports.awaited.word(region));
            if let Some(target) = (awaited >> 1).checked_sub(1) {
                let asked = Move { target: StateId::new(target as u16), enters: awaited & 1 == 1 };
                self.reports.refused.0.insert(head.index());
                if self.regions.grants(asked, refused) {
                    self.drop_result(head);
                }
            }
            if self.regions.active(region) != NONE {
                self.forget_moved(region, head);
            }
        }
        if self.regions.any_switches() {
            self.reports.refused.0 = Words::ZERO;
        }
    }

    fn forget_moved(&mut self, region: usize, head: StateId) {
        let id = M::sub_state(region, self.regions.active(region));
        if self.regions.will_leave(id) || self.is_reset(id) {
            self.reports.kept_origins.remove(id.index());
        }
        if self.regions.will_leave(head) {
            return self.drop_result(head);
        }
        if self.is_reset(head) {
            self.reports.kept_failures.remove(head.index());
        }
        // The branches that a reset leaves as they are keep their success.
        if M::is_branch(region) && self.is_reset(id) {
            self.unfinish(region);
        } else if !M::is_branch(region) && self.is_reset(head) {
            self.drop_result(head);
        }
    }

    /// Forgets every kept result, since the states are left with no guard asked.
    pub(crate) fn drop_results(&mut self) {
        if M::COMPLETES {
            (0..M::REGIONS.len()).for_each(|region| self.drop_result(M::head_of(region)));
            self.reports.kept_origins = Words::ZERO;
        }
    }

    /// Makes a branch active. It keeps its success only if it goes on where it left off.
    #[inline]
    pub fn enter_branch(&mut self, branch: usize, journey: &Journey<'_, M>) {
        self.regions.enter_only(branch);
        if M::Queue::DEFERS {
            self.queue.forget_lane(branch);
        }
        if M::COMPLETES {
            let id = M::sub_state(branch, FIRST);
            let mut composite = M::regions_of(M::node(id)).filter(|&inner| !M::is_branch(inner));
            if !journey.resumes(branch) || composite.any(|inner| !self.regions.resumes(inner)) {
                self.unfinish(branch);
            }
        }
    }
}
