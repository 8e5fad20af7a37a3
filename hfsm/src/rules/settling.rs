//! What becomes of payloads, steps and results when requests are settled or abandoned.

use super::caller::CallerSlot;
use super::layout::Layout;
use super::payloads::Release;
use super::slots::Steps;
use super::store::Store;
use super::words::Words;

impl<M: Layout> Store<M> {
    /// What follows too many refusals.
    #[cold]
    #[inline]
    pub(crate) fn give_up(&mut self) {
        self.regions.give_up();
        self.release_payloads(Release::All);
    }

    /// Once the guards have spoken, tells the steps and results whether their moves are made.
    #[inline]
    pub(crate) fn judge_reports(&mut self, refused: bool) {
        self.judge_steps(refused);
        self.judge_results(refused);
    }

    /// Forgets all that belonged to requests which are now settled or abandoned.
    #[inline(always)]
    pub(crate) fn end_moves(&mut self) {
        if Self::HAS_PAYLOADS {
            self.release_payloads(Release::All);
        }
        if Self::HAS_PLANS {
            for step in self.steps.slots_mut().iter_mut().flatten() {
                (step.taken, step.lent) = (None, false);
            }
        }
        if const { M::Actions::LENGTH + M::Forced::LENGTH > 0 } {
            (self.actions, self.forced) = (Words::ZERO, Words::ZERO);
        }
        if M::COMPLETES {
            (self.reports.awaited, self.reports.resets.0) = (Words::ZERO, Words::ZERO);
        }
    }

    /// Drops what has been requested and reported since the machine last settled.
    pub(crate) fn drop_requests(&mut self) {
        self.regions.drop_requests();
        self.reports.clear_new();
        self.caller = CallerSlot::NOBODY;
        self.end_moves();
    }

    /// Makes the whole machine inactive, with no callback.
    pub(crate) fn deactivate(&mut self) {
        for (head, _) in M::PLANS {
            if self.regions.is_active_id(*head) {
                self.leave_plan(*head);
            }
        }
        self.drop_results();
        self.regions.deactivate();
    }
}
