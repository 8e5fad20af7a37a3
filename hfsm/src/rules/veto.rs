//! What a guard's answer does to the pending moves.

use super::cells::Cells;
use super::choice::{MARK_BITS, Pending, REENTER, UNNAMED, named};
use super::flags::{ROOT_REENTERS, ROOT_RESUMES, UNUSUAL};
use super::forecast::Forecast;
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::{Child, FIRST, NONE, Node, TOP};
use super::words::Words;

impl<M: Layout> Regions<M> {
    /// Only a head reads the mark, and without it the redirects of a flat machine fold.
    const UNNAMED: u32 =
        if M::IS_FLAT && M::REGIONS.len() == 1 && M::NAMED_TREE.root().is_headless() {
            0
        } else {
            UNNAMED
        };

    /// Names the sub-state of each region that asking has passed on its way down to `last`, so that the
    /// `schedule` or `resume` of a guard cannot change what guards have been asked about.
    ///
    /// Asking itself writes nothing, and so vanishes from a machine with no guards.
    #[inline]
    pub fn pin_passed(&mut self, last: usize) {
        if self.may_be_unnamed() {
            self.pin(last, false);
        }
    }

    /// Every other request names a sub-state in each region that it makes active.
    #[inline]
    fn may_be_unnamed(&self) -> bool {
        M::HAS_BRANCHES || self.has(UNUSUAL)
    }

    /// Names the sub-state of each region that will be active, up to `last`.
    #[cold]
    fn pin(&mut self, last: usize, only_above: bool) {
        let mut region = 0;
        while region <= last && last < M::REGIONS.len() {
            let row = &M::REGIONS[region];
            if self.next(row.head.region()) != row.head.child() || self.is_open(region) {
                region = row.end();
                continue;
            }
            let mut above = M::path(&M::REGIONS[last].head);
            if !only_above || region == last || above.any(|node| node.region() == region) {
                let unnamed = if self.named(region) == NONE { Self::UNNAMED } else { 0 };
                let marks = (self.choices.word(region) % (1 << MARK_BITS)) | unnamed;
                self.choices.set_word(region, named(self.next(region)) | marks);
            }
            region += 1;
        }
    }

    /// Carries out the answer of a `substitute`. Tells whether its state is still due to enter.
    #[inline]
    pub fn still_enters(&mut self, node: Node, moved: bool, cancelled: bool) -> bool {
        if moved && self.may_be_unnamed() {
            self.pin(node.region(), true);
        }
        // The choices on the way here were pinned before the guard acted, so only a move alters them.
        let enters = !moved || self.forecast(node) == Forecast::Enters;
        if !(enters && cancelled) {
            return enters;
        }
        !self.cancel_entry(node)
    }

    /// Carries out the answer of a `leave_guard`. Tells whether its state is still due to leave.
    #[inline]
    pub fn still_leaves(&mut self, node: Node, cancelled: bool) -> bool {
        if cancelled {
            self.keep_active(node);
        }
        !cancelled && self.forecast(node) != Forecast::Stays
    }

    /// Undoes what brings `node` in, and tells whether there was anything to undo.
    #[cold]
    fn cancel_entry(&mut self, node: Node) -> bool {
        let dropped = if self.reenters(TOP) {
            self.lower(ROOT_REENTERS | ROOT_RESUMES);
            &Node::ROOT
        } else if let Some(dropped) = self.reason_for(&node) {
            self.set_choice(dropped.region(), self.choice_without(dropped));
            dropped
        } else {
            return false;
        };
        self.clear(M::regions_below(*dropped));
        true
    }

    /// What is pending in the region of `node` once the move to it is dropped.
    #[inline]
    #[allow(clippy::trivially_copy_pass_by_ref, reason = "as for the methods of `Node`")]
    fn choice_without(&self, node: &Node) -> u32 {
        match self.cells.active(node.region()) {
            _ if !self.is_entered() => named(FIRST) | Self::UNNAMED,
            active if active == node.child() => 0,
            // A later request to re-enter the active sub-state, which the switch outranked, still stands.
            _ => self.choices.word(node.region()) & REENTER,
        }
    }

    /// The outermost state on the way to `node` whose region switches. At the first entry, it is instead
    /// the nearest one that is not its region's first.
    #[inline]
    fn reason_for<'a>(&self, mut node: &'a Node) -> Option<&'a Node> {
        let (mut outermost, is_entered) = (None, self.is_entered());
        while node.region() < M::REGIONS.len() {
            if is_entered && self.switches(node.region()) {
                outermost = Some(node);
            } else if !is_entered && node.child() != FIRST {
                return Some(node);
            }
            node = &M::REGIONS[node.region()].head;
        }
        outermost
    }

    /// Drops every switch on the way to the active `node`.
    fn keep_active(&mut self, node: Node) {
        for node in M::path(&node) {
            let (region, next) = (node.region(), self.next(node.region()));
            if self.reenters(region) {
                self.clear(M::regions_below(*node));
            }
            if next != node.child() {
                self.clear_below(region, next);
            }
            self.set_choice(region, 0);
        }
        if self.reenters(TOP) {
            self.lower(ROOT_REENTERS | ROOT_RESUMES);
            self.clear(0..M::REGIONS.len());
        }
    }

    pub(super) fn clear_below(&mut self, region: usize, child: Child) {
        self.clear(M::regions_below(M::node(M::sub_state(region, child))));
    }

    /// What follows too many refusals: nothing moves, or a first entry takes the initial states.
    #[inline]
    pub fn give_up(&mut self) {
        self.drop_moves();
        if M::CHOOSES && !self.is_entered() {
            for region in M::composites() {
                self.set_pending(region, Pending::Child { child: FIRST, resumes: false });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{A, D, D2, Mixed, P, P1, P2, X1, X2, Y2, at, moves, node};
    use super::Regions;
    use crate::Request::{ChangeTo, Reenter, Resume};

    #[test]
    fn a_cancel_drops_the_outermost_switch_and_spares_other_branches() {
        let mut regions = at::<A>();
        regions.request(ChangeTo, node::<D2>(), false);
        assert!(!regions.still_enters(node::<D2>(), false, true));
        assert_eq!(moves(&regions), "");

        let mut regions = at::<X1>();
        regions.request(ChangeTo, node::<X2>(), false);
        regions.request(ChangeTo, node::<Y2>(), false);
        assert!(!regions.still_enters(node::<X2>(), false, true));
        assert_eq!(moves(&regions), "-Y1 +Y2");
    }

    #[test]
    fn a_cancel_at_first_entry_resets_the_nearest_composite_that_can_be() {
        let mut regions = Regions::<Mixed>::NEW;
        assert!(regions.still_enters(node::<A>(), false, true));
        regions.request(ChangeTo, node::<D2>(), true);
        assert!(!regions.still_enters(node::<D2>(), false, true));
        assert_eq!(moves(&regions), "+P +D +D1");
    }

    #[test]
    fn a_cancel_leaves_a_later_reenter_standing() {
        let mut regions = at::<P1>();
        regions.request(ChangeTo, node::<P2>(), false);
        regions.request(Reenter, node::<P1>(), false);
        assert!(!regions.still_enters(node::<P2>(), false, true));
        assert_eq!(moves(&regions), "-P1 +P1");
    }

    #[test]
    fn a_redirect_refuses_only_the_states_that_it_turns_away_from() {
        let mut regions = at::<A>();
        regions.request(ChangeTo, node::<D>(), false);
        regions.request(ChangeTo, node::<P2>(), true);
        assert!(regions.still_enters(node::<P>(), true, false));
        assert!(!regions.still_enters(node::<D>(), true, false));
    }

    #[test]
    fn a_leave_guards_cancel_drops_every_switch_above_it() {
        let mut regions = at::<D2>();
        regions.request(ChangeTo, node::<P2>(), false);
        regions.request(ChangeTo, node::<A>(), false);
        assert!(regions.still_leaves(node::<D2>(), false));
        assert!(!regions.still_leaves(node::<D2>(), true));
        assert_eq!(moves(&regions), "");
    }

    #[test]
    fn a_schedule_cannot_change_a_choice_that_guards_were_asked_about() {
        let mut regions = at::<A>();
        regions.request(Resume, node::<P>(), false);
        regions.pin_passed(node::<P1>().region());
        regions.remember(node::<P2>());
        assert_eq!(moves(&regions), "-A +P +P1");
    }
}
