//! Writes a request into the pending choices.
//!
//! That of a state or a plan only adds moves, so one branch never undoes another's exit. That of the
//! owner or a guard *overrules*: it names a sub-state in every region from the root down.

use super::cells::Cells;
use super::layout::{Layout, Tables};
use super::regions::{MARK_BITS, REENTER, RESUME, ROOT_REENTERS, RULE, UNUSUAL};
use super::regions::{Pending, Regions, Rule, named};
use super::shape::{Child, FIRST, NONE, Node, Region, Strategy, TOP};
use super::words::Words;
use crate::{Request, StateId};

/// The choice with which a request of this kind points a region at `child`.
pub const fn choice_of(kind: Request, child: Child) -> u32 {
    named(child) | matches!(kind, Request::Resume | Request::ResumeShallow) as u32
}

/// The choice that passes `choice` on to the region above, in which the head is `child`.
#[inline(always)]
#[must_use]
pub const fn passed_up(choice: u32, child: Child) -> u32 {
    named(child) | choice & RESUME
}

/// What a request of this kind leaves pending in each region below its target.
pub const fn choice_below<M: Layout>(kind: Request) -> u32 {
    match kind {
        Request::Resume => RESUME,
        Request::Utilize if M::CHOOSES => Rule::Utility as u32,
        Request::Randomize if M::CHOOSES => Rule::Random as u32,
        Request::Restart => named(FIRST),
        _ if M::CHOOSES => Rule::Own as u32,
        _ => named(FIRST),
    }
}

/// Whether [`Regions::add_marks`] can do anything for this request of a state.
pub const fn has_marks<M: Layout>(kind: Request, target: StateId) -> bool {
    let (mut region, mut in_branch) = (M::NODES[target.index()].region(), false);
    while matches!(kind, Request::Resume) && region != TOP {
        let is_branch = matches!(M::STRATEGIES[region], Strategy::Branch);
        if in_branch && !is_branch {
            return true;
        }
        (region, in_branch) = (M::REGIONS[region].head.region(), in_branch || is_branch);
    }
    matches!(kind, Request::Reenter | Request::ResumeShallow)
}

impl<M: Layout> Regions<M> {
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
        if choice != named(FIRST) || M::NESTS_BRANCHES {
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
        let active = self.cells.active(region);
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

    /// What some kinds of request do beyond choosing.
    #[inline]
    fn add_marks(&mut self, kind: Request, target: Node) {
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
            self.set_choice(region, self.choices.word(region) | REENTER);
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
