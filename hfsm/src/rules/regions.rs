//! Where a machine is, where it has been, and where it has been asked to go.
//!
//! Each region has a cell (see `cells.rs`), a pending choice and a *switch flag*. The flag is set
//! exactly when the region is active and has to switch, or has yet to choose. Settling reads only the
//! flags to find its work, and an entered machine with no other flag is ready to step.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::cells::Cells;
use super::layout::{Layout, Tables};
use super::shape::{Child, FIRST, NONE, Node, TOP};
use super::words::Words;

// The first word of the flags starts with these. The macro numbers the rest alike: a switch flag for
// each region, and then, backwards, a flag for each that says that its head has silenced it.

/// The root is active.
const ENTERED: u32 = 1;
/// The root is to leave and enter again.
pub(super) const ROOT_REENTERS: u32 = 1 << 1;
/// A state has scheduled, so history has to be committed.
const SCHEDULED: u32 = 1 << 2;
/// The root is to enter as a resumed state.
pub(super) const ROOT_RESUMES: u32 = 1 << 3;
/// A request was made by the owner, or for an active state, or left a choice to history.
pub(super) const UNUSUAL: u32 = 1 << 4;
/// The bit of the first region's switch flag.
const SWITCHES: usize = 5;

// A pending choice is a sub-state, shifted above these marks.

/// The sub-state enters as a resumed one. If none is named, history picks it.
pub(super) const RESUME: u32 = 1;
/// The active sub-state is to leave and enter again, if it is picked.
pub(super) const REENTER: u32 = 1 << 1;
pub(super) const RULE: u32 = 0b11 << 2;
pub(super) const MARK_BITS: u32 = 4;

/// How a request tells a composite to pick its sub-state, in a machine that chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// As its kind of region does.
    Own = 1 << 2,
    Utility = 2 << 2,
    Random = 3 << 2,
}

/// What is pending in one composite, for those who do not know the bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    /// It takes `child`, or with [`NONE`] and `resumes` the one that it remembers.
    Child {
        child: Child,
        resumes: bool,
    },
    Open(Rule),
}

/// The pending choice of `child`, with no marks.
#[inline(always)]
#[allow(clippy::cast_possible_truncation, reason = "a region has at most 10,000 sub-states")]
pub(super) const fn named(child: Child) -> u32 {
    (child as u32) << MARK_BITS
}

/// The state of every region of a machine.
pub struct Regions<M: Layout> {
    /// The active and the remembered sub-state of each region.
    pub cells: M::Cells,
    pub(super) choices: M::Choices,
    /// Generated code tests the switch flags among these.
    pub flags: M::Flags,
}

impl<M: Layout> Regions<M> {
    /// The flag that says that the first region is silenced. It comes last, so that a root with no head
    /// needs no room for it.
    const SILENCED: usize = SWITCHES + 2 * M::REGIONS.len() - 1;

    /// Those of a machine that has never been entered.
    pub const NEW: Self = Self { cells: Cells::EMPTY, choices: Words::ZERO, flags: Words::ZERO };

    /// Whether the machine is entered and nothing is pending. Whatever is pending between calls has
    /// a flag in the first word.
    #[inline(always)]
    pub fn is_ready(&self) -> bool {
        self.flags.at(0) == ENTERED
    }

    /// Whether the root is active.
    #[inline]
    pub fn is_entered(&self) -> bool {
        self.has(ENTERED)
    }

    /// Between calls, whether the owner has made a request.
    #[cfg(feature = "serde")]
    pub fn is_requested(&self) -> bool {
        self.has(UNUSUAL)
    }

    /// Makes sure of a settling, even if nothing is to move.
    #[inline]
    pub fn note_unusual(&mut self) {
        self.raise(UNUSUAL);
    }

    /// Whether `node`, which must lie in a composite or be the root, is active.
    #[inline]
    pub fn holds(&self, node: Node) -> bool {
        if node.region() == TOP {
            self.is_entered()
        } else {
            self.cells.active(node.region()) == node.child()
        }
    }

    /// Whether `node` is inactive and its composite remembers it.
    #[inline]
    pub fn only_remembers(&self, node: Node) -> bool {
        self.cells.remembered(node.region()) == node.child() && !self.holds(node)
    }

    /// The active sub-state of `region`; none while it is inactive.
    #[inline]
    pub fn active(&self, region: usize) -> Child {
        if region == TOP { self.is_entered().into() } else { self.cells.active(region) }
    }

    /// The sub-state that `resume` would pick; none if the region has no history.
    #[inline]
    pub fn remembered(&self, region: usize) -> Child {
        self.cells.remembered(region)
    }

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

    /// The switch flag of `region`. The root is due to enter whenever it is not active.
    #[inline(always)]
    pub fn switches(&self, region: usize) -> bool {
        if region == TOP {
            self.flags.at(0) & (ENTERED | ROOT_REENTERS) != ENTERED
        } else {
            self.flags.contains(SWITCHES + region)
        }
    }

    /// Notes that the head whose regions start at `region` has silenced the states below it.
    #[inline]
    pub fn silence(&mut self, region: usize) {
        self.flags.insert(Self::SILENCED - region);
    }

    /// Whether `flags` has that note. Settling clears the flags, so this takes a copy of them.
    pub fn was_silenced(flags: &M::Flags, region: usize) -> bool {
        flags.contains(Self::SILENCED - region)
    }

    /// Makes the pending sub-state of a composite active, and tells which it is.
    #[inline(always)]
    pub fn enter_next(&mut self, region: usize) -> Child {
        let child = self.entering(region);
        self.cells.enter(region, child);
        child
    }

    /// Makes a branch active, or the machine with [`TOP`]. Neither has a history.
    #[inline]
    pub fn enter_only(&mut self, region: usize) {
        if region == TOP { self.raise(ENTERED) } else { self.cells.set_active(region, FIRST) }
    }

    /// Makes `region` inactive.
    #[inline(always)]
    pub fn leave(&mut self, region: usize) {
        if region == TOP { self.lower(ENTERED) } else { self.cells.set_active(region, NONE) }
    }

    /// Makes the whole machine inactive, with no callback.
    pub fn deactivate(&mut self) {
        (0..M::REGIONS.len()).for_each(|region| self.leave(region));
        self.leave(TOP);
    }

    /// What `schedule` does. `node` must lie in a composite.
    #[inline]
    pub fn remember(&mut self, node: Node) {
        self.cells.remember(node.region(), node.child());
        self.raise(SCHEDULED);
        self.update_flag(node.region());
    }

    /// Keeps the `schedule`s made so far, even through a panic.
    #[inline]
    pub fn commit_history(&mut self) {
        self.cells.commit();
        self.lower(SCHEDULED);
    }

    /// Ends a settling of an entered machine.
    #[inline(always)]
    pub fn finish(&mut self) {
        if self.has(SCHEDULED) {
            self.cells.commit();
        }
        self.choices = Words::ZERO;
        self.flags = Words::ZERO;
        self.flags.set_word(0, ENTERED);
    }

    /// Drops every pending move.
    pub fn drop_moves(&mut self) {
        let kept = self.flags.at(0) & (ENTERED | SCHEDULED);
        (self.choices, self.flags) = (Words::ZERO, Words::ZERO);
        self.raise(kept);
    }

    /// Drops every pending move, and undoes the `schedule`s that are not committed.
    pub fn drop_requests(&mut self) {
        self.cells.roll_back();
        self.lower(SCHEDULED);
        self.drop_moves();
    }

    /// What is pending in a composite, apart from a mark to re-enter.
    #[cfg(feature = "serde")]
    pub fn pending(&self, region: usize) -> Pending {
        match self.open_rule(region, false) {
            Some(rule) if !self.resumes(region) => Pending::Open(rule),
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
            Pending::Open(rule) => rule as u32,
        };
        self.set_choice(region, choice | self.choices.word(region) & REENTER);
    }

    /// Overwrites the choice of any region, and keeps its switch flag true.
    pub(super) fn set_choice(&mut self, region: usize, choice: u32) {
        // By the time that it enters again, the region no longer knows which sub-state was active.
        let active = if choice == REENTER { named(self.cells.active(region)) } else { 0 };
        self.choices.set_word(region, choice | active);
        self.update_flag(region);
    }

    /// Drops all that is pending in `regions`.
    pub(super) fn clear(&mut self, regions: Range<usize>) {
        let mut region = regions.start;
        while region < regions.end {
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

    #[inline]
    pub(super) fn assign_switch(&mut self, region: usize, switches: bool) {
        self.flags.assign(SWITCHES + region, switches);
    }

    /// Sets the switch flag of a region that is known to switch.
    #[inline(always)]
    pub(super) fn flag_switch(&mut self, region: usize) {
        self.flags.insert(SWITCHES + region);
    }

    /// All but the choices of branches. Requests write those as any other, but they mean nothing that
    /// the switch flags do not tell, and a snapshot leaves them out.
    fn essence(&self) -> (M::Cells, M::Choices, M::Flags) {
        let mut choices = M::Choices::ZERO;
        M::composites().for_each(|region| choices.set_word(region, self.choices.word(region)));
        (self.cells, choices, self.flags)
    }

    #[inline(always)]
    pub(super) fn has(&self, flags: u32) -> bool {
        self.flags.at(0) & flags != 0
    }

    #[inline]
    pub(super) fn raise(&mut self, flags: u32) {
        self.flags.set_word(0, self.flags.at(0) | flags);
    }

    #[inline]
    pub(super) fn lower(&mut self, flags: u32) {
        self.flags.set_word(0, self.flags.at(0) & !flags);
    }
}

// Derives would ask these traits of the machine.
impl<M: Layout> Copy for Regions<M> {}

impl<M: Layout> Clone for Regions<M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Layout> Eq for Regions<M> {}

impl<M: Layout> PartialEq for Regions<M> {
    fn eq(&self, other: &Self) -> bool {
        self.essence() == other.essence()
    }
}

impl<M: Layout> Hash for Regions<M> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essence().hash(hasher);
    }
}
