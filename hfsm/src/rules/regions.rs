//! Where a machine is, where it has been, and where it has been asked to go.
//!
//! Each region has a cell, a pending choice and a *switch flag*. The flag is set
//! exactly when the region is active and has to switch, or has yet to choose. Settling reads only the
//! flags to find its work, and an entered machine with no other flag is ready to step.

use core::hash::{Hash, Hasher};

use super::cells::Cells;
use super::flags::{ENTERED, ROOT_REENTERS, SCHEDULED, SWITCHES, UNUSUAL};
use super::layout::{Layout, Tables};
use super::shape::{Child, FIRST, NONE, Node, TOP};
use super::words::Words;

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
    #[inline(always)]
    pub fn is_entered(&self) -> bool {
        self.has(ENTERED)
    }

    /// Between calls, whether the owner has made a request.
    #[inline]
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

    /// The switch flag of `region`.
    #[inline]
    pub fn switches(&self, region: usize) -> bool {
        if region == TOP { self.root_switches() } else { self.flags.contains(SWITCHES + region) }
    }

    /// Whether any region below the root switches.
    #[inline]
    pub fn any_switches(&self) -> bool {
        let width = 8 * size_of::<M::Flags>() / M::Flags::LENGTH;
        // The bits of the word `at` that come before `flag`.
        let before = |flag: usize, at| (1_u64 << flag.saturating_sub(at * width).min(width)) - 1;
        let switches = |at| before(SWITCHES + M::REGIONS.len(), at) & !before(SWITCHES, at);
        (0..M::Flags::LENGTH).any(|at| u64::from(self.flags.word(at)) & switches(at) != 0)
    }

    /// Whether the root is due to enter, which it is whenever it is not active.
    #[inline(always)]
    pub fn root_switches(&self) -> bool {
        self.flags.at(0) & (ENTERED | ROOT_REENTERS) != ENTERED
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

#[cfg(test)]
mod tests {
    use super::super::fixture::{A, D2, Mixed, P2, at, node};
    use super::Regions;
    use crate::Request::ChangeTo;

    #[test]
    fn a_machine_is_ready_only_when_entered_with_nothing_pending() {
        assert!(!Regions::<Mixed>::NEW.is_ready());
        let mut regions = at::<A>();
        assert!(regions.is_ready());
        regions.request(ChangeTo, node::<D2>(), false);
        assert!(!regions.is_ready());
        regions.drop_moves();
        assert!(regions == at::<A>());
    }

    #[test]
    fn only_a_switch_flag_counts_as_a_switch() {
        let mut regions = at::<A>();
        regions.note_unusual();
        regions.silence(6);
        assert!(!regions.any_switches());
        regions.flag_switch(6);
        assert!(regions.any_switches());
    }

    #[test]
    fn a_schedule_can_be_undone_until_its_settling_ends() {
        let mut regions = at::<A>();
        regions.remember(node::<P2>());
        regions.finish();
        regions.remember(node::<D2>());
        regions.drop_requests();
        assert!(regions.only_remembers(node::<P2>()) && !regions.only_remembers(node::<D2>()));
    }
}
