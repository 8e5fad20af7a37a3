//! Reads and writes the pending choice of one region, and keeps its switch flag true.

use core::ops::Range;

use super::cells::Cells;
use super::choice::{INITIAL, MARK_BITS, Pending, REENTER, RESUME, RULE, Rule, UNNAMED, named};
use super::flags::{ROOT_REENTERS, ROOT_RESUMES, SCHEDULED, SWITCHES};
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::{Child, FIRST, NONE, Node, TOP};
use super::words::Words;

impl<M: Layout> Regions<M> {
    /// The sub-state that `region` has after the pending moves, if it is active then.
    pub fn next(&self, region: usize) -> Child {
        match self.named(region) {
            NONE if self.choices.word(region) & RESUME != 0 => self.resumed(region),
            NONE => self.cells.active(region).max(FIRST),
            child => child,
        }
    }

    /// The same, for generated code: `region` is a constant, has made its choice and is due to enter it.
    #[inline(always)]
    pub fn entering(&self, region: usize) -> Child {
        let choice = self.choices.at(region);
        if choice >> MARK_BITS != 0 {
            (choice >> MARK_BITS) as Child
        } else if choice == 0 {
            FIRST
        } else {
            self.resumed(region)
        }
    }

    /// The sub-state that a resumed region enters.
    #[cold]
    #[inline]
    fn resumed(&self, region: usize) -> Child {
        self.cells.remembered(region).max(FIRST)
    }

    /// The rule by which a composite has yet to pick its sub-state, if [`next`](Self::next) cannot tell.
    #[inline]
    pub fn open_rule(&self, region: usize, entering: bool) -> Option<Rule> {
        if !M::CHOOSES || M::is_branch(region) || self.named(region) != NONE {
            return None;
        }
        let is_open = match (self.choices.word(region) & RULE) >> 2 {
            0 if self.resumes(region) => self.remembered(region) == NONE,
            0 => entering,
            1 => true,
            2 => return Some(Rule::Utility),
            _ => return Some(Rule::Random),
        };
        is_open.then_some(Rule::Own)
    }

    /// Whether a region that is active after the pending moves has yet to pick its sub-state.
    #[inline]
    pub(super) fn is_open(&self, region: usize) -> bool {
        M::CHOOSES && self.open_rule(region, self.cells.active(region) == NONE).is_some()
    }

    /// The sub-state that a request has named for `region`, if any.
    #[inline]
    pub fn named(&self, region: usize) -> Child {
        (self.choices.word(region) >> MARK_BITS) as Child
    }

    /// Whether neither a request nor history picks the sub-state that a composite enters.
    pub fn is_unnamed(&self, region: usize) -> bool {
        let is_remembered = self.resumes(region) && self.remembered(region) != NONE;
        (self.named(region) == NONE || self.choices.word(region) & RULE == UNNAMED)
            && !is_remembered
    }

    /// Notes that a composite has picked its sub-state itself.
    #[inline]
    pub fn note_unnamed(&mut self, region: usize) {
        self.choices.set_word(region, self.choices.word(region) | UNNAMED);
    }

    /// Whether the sub-state that `region` enters counts as resumed.
    #[inline]
    pub fn resumes(&self, region: usize) -> bool {
        if region == TOP { self.has(ROOT_RESUMES) } else { self.choices.word(region) & RESUME != 0 }
    }

    /// Whether the active sub-state of `region` has been asked to leave and enter again.
    #[inline]
    pub fn reenters(&self, region: usize) -> bool {
        if region == TOP {
            self.has(ROOT_REENTERS)
        } else {
            self.choices.word(region) & REENTER != 0
        }
    }

    /// Makes the pending sub-state of a composite active, and tells which it is.
    #[inline(always)]
    pub fn enter_next(&mut self, region: usize) -> Child {
        let child = self.entering(region);
        self.cells.enter(region, child);
        child
    }

    /// What `schedule` does. `node` must lie in a composite.
    #[inline]
    pub fn remember(&mut self, node: Node) {
        self.cells.remember(node.region(), node.child());
        self.raise(SCHEDULED);
        self.update_flag(node.region());
    }

    /// What is pending in a composite, apart from a mark to re-enter.
    #[cfg(feature = "serde")]
    pub fn pending(&self, region: usize) -> Pending {
        match self.open_rule(region, false) {
            Some(rule) if !self.resumes(region) => Pending::Open(rule),
            None if self.choices.word(region) & !REENTER == INITIAL => Pending::Open(Rule::Own),
            _ => Pending::Child { child: self.named(region), resumes: self.resumes(region) },
        }
    }

    /// Overwrites what is pending in a composite. A mark to re-enter stays.
    #[inline]
    pub fn set_pending(&mut self, region: usize, pending: Pending) {
        let choice = match pending {
            Pending::Child { resumes, .. } if region == TOP => {
                return if resumes { self.raise(ROOT_RESUMES) } else { self.lower(ROOT_RESUMES) };
            }
            Pending::Child { child, resumes } => named(child) | u32::from(resumes),
            Pending::Open(_) if !M::CHOOSES => INITIAL,
            Pending::Open(rule) => rule as u32,
        };
        self.set_choice(region, choice | self.choices.word(region) & REENTER);
    }

    /// Overwrites the choice of any region, and keeps its switch flag true.
    pub(super) fn set_choice(&mut self, region: usize, choice: u32) {
        // One test here spares a firmware those of every access below.
        if region >= M::REGIONS.len() {
            return;
        }
        // By the time that it enters again, the region no longer knows which sub-state was active.
        let active = if choice == REENTER { named(self.cells.active(region)) } else { 0 };
        self.choices.set_word(region, choice | active);
        self.update_flag(region);
    }

    /// Drops all that is pending in `regions`.
    pub(super) fn clear(&mut self, regions: Range<usize>) {
        let mut region = regions.start;
        while region < regions.end && region < M::REGIONS.len() {
            if self.choices.word(region) != 0 {
                self.choices.set_word(region, 0);
                self.flags.remove(SWITCHES + region);
            }
            region += 1;
        }
    }

    #[inline]
    fn update_flag(&mut self, region: usize) {
        let active = self.cells.active(region);
        let moves = self.next(region) != active || self.reenters(region) || self.is_open(region);
        self.assign_switch(region, active != NONE && moves);
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{A, P, P1, P2, at, moves, node};
    use crate::Request::Resume;

    #[test]
    fn a_resume_reads_history_as_late_as_it_can() {
        let mut regions = at::<A>();
        regions.request(Resume, node::<P>(), false);
        assert_eq!(moves(&regions), "-A +P +P1");
        regions.remember(node::<P2>());
        assert_eq!(moves(&regions), "-A +P +P2");
        assert_eq!(regions.entering(1), regions.next(1));
    }

    #[test]
    fn a_switch_flag_follows_its_choice() {
        let mut regions = at::<P1>();
        regions.request(Resume, node::<P>(), false);
        assert!(!regions.switches(1));
        regions.remember(node::<P2>());
        assert!(regions.switches(1));
        regions.clear(1..3);
        assert!(!regions.switches(1));
    }
}
