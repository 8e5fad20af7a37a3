//! Writes a request into the pending choices.
//!
//! That of a state or a plan only adds moves, so one branch never undoes another's exit. That of the
//! owner or a guard *overrules*: it names a sub-state in every region from the root down.

use super::cells::Cells;
use super::choice::{
    INITIAL, MARK_BITS, Pending, REENTER, RESUME, RULE, choice_below, choice_of, named,
};
use super::flags::{ROOT_REENTERS, UNUSUAL};
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::{Child, FIRST, NONE, Node, Region, Strategy, TOP};
use super::words::Words;
use crate::{Request, StateId};

/// Whether [`Regions::add_marks`] can do anything for this request of a state.
pub const fn has_marks<M: Layout>(kind: Request, target: StateId) -> bool {
    let (mut region, mut in_branch) = (M::NODES[target.index()].region(), false);
    while matches!(kind, Request::Resume) && region != TOP {
        let is_composite = !matches!(M::STRATEGIES[region], Strategy::Branch);
        if in_branch && is_composite {
            return true;
        }
        (region, in_branch) = (M::REGIONS[region].head.region(), in_branch || !is_composite);
    }
    matches!(kind, Request::Reenter | Request::ResumeShallow)
}

impl<M: Layout> Regions<M> {
    /// Whether a branch can enter again as a resumed state, which takes a request with a payload.
    const RESUMES_BRANCHES: bool = !M::PAYLOAD_TARGETS.is_empty();

    /// Whether an active `branch` that enters again does so.
    #[inline]
    pub fn resumes_branch(&self, branch: usize) -> bool {
        Self::RESUMES_BRANCHES && self.resumes(branch)
    }

    /// Notes a request for `target` of any kind but `Schedule`.
    #[inline]
    pub fn request(&mut self, kind: Request, target: Node, overrules: bool) {
        if target.below() != TOP {
            self.choose_below(target.below(), choice_below::<M>(kind));
        }
        if overrules {
            self.overrule(kind, target);
        } else {
            self.add_move(kind, target);
        }
        self.add_marks(kind, target);
    }

    /// Replaces whatever is pending below the head whose regions start at `first`.
    #[inline]
    pub fn choose_below(&mut self, first: usize, choice: u32) {
        if first >= M::REGIONS.len() {
            return;
        }
        if self.cells.active(first) != NONE {
            return self.choose_each_below(first, choice);
        }
        // None of these is active, so no switch flag changes.
        self.choices.fill(first, M::REGIONS[first].end(), choice);
        if choice == RESUME {
            self.raise(UNUSUAL);
        }
    }

    /// The same for a state's request, which can often leave the regions as they are: one with no choice
    /// enters its first sub-state. Only a later `resume` into an orthogonal could tell the two apart.
    #[inline(always)]
    pub fn choose_below_for_state(&mut self, first: usize, choice: u32) {
        if choice != INITIAL || M::NESTS_BRANCHES {
            self.choose_below(first, choice);
        } else if self.cells.active(first) != NONE || self.choices.word(first) != 0 {
            self.choose_each_below(first, choice);
        }
    }

    #[inline]
    fn choose_each_below(&mut self, first: usize, choice: u32) {
        self.raise(UNUSUAL);
        for region in first..M::REGIONS.get(first).map_or(0, Region::end) {
            self.set_choice(region, choice);
        }
    }

    /// Points the inactive regions above `target` at it, and the first active one, which switches.
    #[inline]
    fn add_move(&mut self, kind: Request, target: Node) {
        M::path(&target).all(|node| self.choose(node.region(), choice_of(kind, node.child())));
    }

    /// Points one region at a sub-state, unless that is active. Tells whether the region is inactive,
    /// so that the one above has to choose too.
    #[inline(always)]
    pub fn choose(&mut self, region: usize, choice: u32) -> bool {
        let active = self.cells.current(region);
        if active == (choice >> MARK_BITS) as Child {
            return false;
        }
        self.choices.set_word(region, choice);
        if active == NONE {
            return true;
        }
        self.flag_switch(region);
        false
    }

    /// The same, for a region that is known to be active.
    #[inline(always)]
    pub fn choose_in_active(&mut self, region: usize, choice: u32) {
        if self.cells.current(region) != (choice >> MARK_BITS) as Child {
            self.choices.set_word(region, choice);
            self.flag_switch(region);
        }
    }

    /// Points every region above `target` at it.
    #[inline]
    fn overrule(&mut self, kind: Request, target: Node) {
        for node in M::path(&target) {
            let (region, child) = (node.region(), node.child());
            let (active, choice) = (self.cells.active(region), self.choices.word(region));
            let stays = active == child;
            // The two are the same for a machine's only region, but the optimiser knows the first.
            let is_active = if M::REGIONS.len() == 1 { self.is_entered() } else { active != NONE };
            let marked = named(child) | choice & REENTER;
            self.choices.set_word(region, if stays { marked } else { choice_of(kind, child) });
            self.assign_switch(region, if stays { choice & REENTER != 0 } else { is_active });
        }
        let resumes = choice_of(kind, NONE) == RESUME && !self.is_entered();
        self.set_pending(TOP, Pending::Child { child: FIRST, resumes });
    }

    /// Writes the choice of `child` for a row that moves in place. With `switches` the region is the one that
    /// is active.
    #[inline(always)]
    pub fn mark(&mut self, region: usize, child: Child, switches: bool) {
        let reenters = switches && self.cells.current(region) == child;
        self.choices.set_word(region, named(child) | if reenters { REENTER } else { 0 });
        if switches {
            self.flag_switch(region);
        }
    }

    /// What some kinds of request do beyond choosing.
    #[inline]
    pub(super) fn add_marks(&mut self, kind: Request, target: Node) {
        match kind {
            Request::Reenter if self.active(target.region()) == target.child() => {
                self.reenter(target.region());
            }
            Request::Resume if M::HAS_BRANCHES => self.resume_other_branches(target),
            Request::ResumeShallow => {
                self.raise(UNUSUAL);
                self.resume_outermost(target);
            }
            _ => {}
        }
    }

    /// Marks the active sub-state of `region` to leave and enter again.
    #[inline]
    pub fn reenter(&mut self, region: usize) {
        if region == TOP {
            self.raise(ROOT_REENTERS);
        } else {
            // A branch can have the mark from a `resume` of its orthogonal, which is not meant for this.
            let stale = if Self::RESUMES_BRANCHES && M::is_branch(region) { RESUME } else { 0 };
            self.set_choice(region, self.choices.word(region) & !stale | REENTER);
        }
    }

    /// Marks the active `node` to leave and enter again, as a resumed state.
    pub fn resume_anew(&mut self, node: Node) {
        self.reenter(node.region());
        if self.next(node.region()) == node.child() {
            self.set_pending(node.region(), Pending::Child { child: node.child(), resumes: true });
        }
    }

    /// Resumes each region that has no choice, in each inactive orthogonal above `target`.
    #[inline]
    fn resume_other_branches(&mut self, target: Node) {
        for node in M::path(&target) {
            if self.cells.active(node.region()) != NONE {
                return;
            }
            if M::is_branch(node.region()) {
                for region in M::regions_below(M::REGIONS[node.region()].head) {
                    let choice = self.choices.word(region);
                    if choice >> MARK_BITS == 0 && choice & RULE == 0 {
                        self.choices.set_word(region, choice | RESUME);
                    }
                }
            }
        }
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
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{A, D, D1, D2, O, P, P1, P2, X2, Y2, at, moves, node};
    use crate::Request::{ChangeTo, Reenter, Resume, ResumeShallow};

    #[test]
    fn only_the_first_active_region_above_the_target_switches() {
        let mut regions = at::<P2>();
        regions.request(ChangeTo, node::<D2>(), false);
        assert_eq!(moves(&regions), "-P2 +D +D2");
        assert_eq!([0, 1, 2].map(|region| regions.switches(region)), [false, true, false]);
    }

    #[test]
    fn an_active_target_stays_and_the_regions_below_it_start_over() {
        let mut regions = at::<D2>();
        regions.request(ChangeTo, node::<P>(), false);
        assert_eq!(moves(&regions), "-D -D2 +P1");
    }

    #[test]
    fn a_states_request_leaves_an_exit_standing_and_an_overruling_one_undoes_it() {
        for (overrules, expected) in [(false, "-P -P1 +A"), (true, "-P1 +P2")] {
            let mut regions = at::<P1>();
            regions.request(ChangeTo, node::<A>(), false);
            regions.request(ChangeTo, node::<P2>(), overrules);
            assert_eq!(moves(&regions), expected);
        }
    }

    #[test]
    fn requests_for_two_branches_add_up() {
        let mut regions = at::<A>();
        regions.request(ChangeTo, node::<X2>(), false);
        regions.request(ChangeTo, node::<Y2>(), false);
        assert_eq!(moves(&regions), "-A +O +X +X2 +Y +Y2");
        regions.request(ChangeTo, node::<O>(), false);
        assert_eq!(moves(&regions), "-A +O +X +X1 +Y +Y1");
    }

    #[test]
    fn resume_follows_history_to_the_leaf_and_shallow_resume_for_one_level() {
        for (kind, expected) in [(Resume, "-A +P +D +D2"), (ResumeShallow, "-A +P +D +D1")] {
            let mut regions = at::<A>();
            regions.remember(node::<D>());
            regions.remember(node::<D2>());
            regions.request(kind, node::<P>(), false);
            assert_eq!(moves(&regions), expected);
        }
    }

    #[test]
    fn resuming_one_branch_resumes_the_others() {
        let mut regions = at::<A>();
        regions.remember(node::<Y2>());
        regions.request(Resume, node::<X2>(), false);
        assert_eq!(moves(&regions), "-A +O +X +X2 +Y +Y2");
    }

    #[test]
    fn reenter_moves_a_state_that_change_to_leaves_alone() {
        for (kind, expected) in [(ChangeTo, ""), (Reenter, "-D1 +D1")] {
            let mut regions = at::<D1>();
            regions.request(kind, node::<D1>(), false);
            assert_eq!(moves(&regions), expected);
        }
    }
}
