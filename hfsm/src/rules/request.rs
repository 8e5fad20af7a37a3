//! Writes a request into the pending choices.

use super::cells::Cells;
use super::layout::{Layout, Tables};
use super::regions::{MARK_BITS, REENTER, RESUME, ROOT_ENTERS, RULE, UNUSUAL};
use super::regions::{Pending, Regions, Rule, named};
use super::shape::{FIRST, NONE, Node, TOP};
use super::words::Words;
use crate::Request;

impl<M: Layout> Regions<M> {
    /// Notes a request for `target` of any kind but `Schedule`.
    ///
    /// That of a state or a plan only adds moves, so one branch never undoes another's exit. That of
    /// the owner or a guard `overrules`: it names a sub-state in every region from the root down.
    #[inline(always)]
    pub fn request(&mut self, kind: Request, target: Node, overrules: bool) {
        if target.below() != TOP {
            self.choose_below(kind, target);
        }
        if overrules { self.overrule(kind, target) } else { self.add_move(kind, target) }
    }

    /// Replaces whatever is pending below `target`.
    #[inline(always)]
    fn choose_below(&mut self, kind: Request, target: Node) {
        let choice = match kind {
            Request::Resume => RESUME,
            Request::Utilize if M::CHOOSES => Rule::Utility as u32,
            Request::Randomize if M::CHOOSES => Rule::Random as u32,
            Request::Restart => named(FIRST),
            _ if M::CHOOSES => Rule::Own as u32,
            _ => named(FIRST),
        };
        let Some(row) = M::REGIONS.get(target.below()) else { return };
        if self.cells.active(target.below()) == NONE {
            // None of these is active, so no switch flag changes.
            let mut region = target.below();
            while region < row.end() {
                self.choices.set_word(region, choice);
                region += 1;
            }
        } else {
            self.choose_in_active(target, choice);
        }
        if matches!(kind, Request::ResumeShallow) {
            self.resume_outermost(target);
        }
        if matches!(kind, Request::Resume | Request::ResumeShallow) {
            self.raise(UNUSUAL);
        }
    }

    #[cold]
    fn choose_in_active(&mut self, target: Node, choice: u32) {
        M::regions_below(target).for_each(|region| self.set_choice(region, choice));
    }

    /// Resumes the composites that have only orthogonals between them and `node`.
    fn resume_outermost(&mut self, node: Node) {
        for region in M::regions_of(node) {
            if M::is_branch(region) {
                self.resume_outermost(M::node(M::sub_state(region, FIRST)));
            } else {
                self.set_choice(region, RESUME);
            }
        }
    }

    /// Points the inactive regions above `target` at it, and the first active one, which switches.
    #[inline(always)]
    fn add_move(&mut self, kind: Request, target: Node) {
        let (mut region, mut child) = (target.region(), target.child());
        if region >= M::REGIONS.len() || self.cells.active(region) == child {
            return self.stay(kind, region);
        }
        let resumes = matches!(kind, Request::Resume | Request::ResumeShallow) as u32;
        loop {
            self.choices.set_word(region, named(child) | resumes);
            let head = &M::REGIONS[region].head;
            // A state runs in an entered machine, so the regions of the root are active.
            if self.cells.active(region) != NONE || head.region() >= M::REGIONS.len() {
                return self.flag_switch(region);
            }
            if M::HAS_BRANCHES && matches!(kind, Request::Resume) {
                self.resume_other_branches(region);
            }
            (region, child) = (head.region(), head.child());
        }
    }

    /// The rest of a request for the active sub-state of `region`.
    #[inline]
    fn stay(&mut self, kind: Request, region: usize) {
        self.raise(UNUSUAL);
        if matches!(kind, Request::Reenter) {
            self.reenter(region);
        }
    }

    /// Marks the active sub-state of `region` to leave and enter again.
    #[inline]
    pub fn reenter(&mut self, region: usize) {
        if region == TOP {
            self.raise(ROOT_ENTERS);
        } else {
            self.set_choice(region, self.choices.word(region) | REENTER);
        }
    }

    /// Points every region above `target` at it.
    #[inline(always)]
    fn overrule(&mut self, kind: Request, target: Node) {
        let resumes = matches!(kind, Request::Resume | Request::ResumeShallow);
        for node in M::path(target) {
            let (region, child) = (node.region(), node.child());
            let active = self.cells.active(region);
            let marks =
                if active == child { self.choices.word(region) & REENTER } else { resumes.into() };
            self.set_choice(region, named(child) | marks);
            if M::HAS_BRANCHES && active == NONE && matches!(kind, Request::Resume) {
                self.resume_other_branches(region);
            }
        }
        let resumes = resumes && !self.is_entered();
        self.set_pending(TOP, Pending::Child { child: FIRST, resumes });
        if matches!(kind, Request::Reenter) && self.active(target.region()) == target.child() {
            self.reenter(target.region());
        }
    }

    /// If the inactive `region` is a branch, resumes each region of its orthogonal that has no choice.
    #[inline]
    fn resume_other_branches(&mut self, region: usize) {
        if M::is_branch(region) {
            for region in M::regions_below(M::REGIONS[region].head) {
                let choice = self.choices.word(region);
                if choice >> MARK_BITS == 0 && choice & RULE == 0 {
                    self.choices.set_word(region, choice | RESUME);
                }
            }
        }
    }
}
