//! What a guard's answer does to the pending moves.

use super::cells::Cells;
use super::forecast::Forecast;
use super::layout::{Layout, Tables};
use super::regions::{MARK_BITS, REENTER, ROOT_REENTERS, ROOT_RESUMES, UNUSUAL};
use super::regions::{Pending, Regions, named};
use super::shape::{Child, FIRST, Node, TOP};
use super::words::Words;

impl<M: Layout> Regions<M> {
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
                let marks = self.choices.word(region) % (1 << MARK_BITS);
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

    /// Drops the outermost switch on the way to `node`. At the first entry, it resets instead the nearest
    /// composite above that is not at its first sub-state. Tells whether there was anything to undo.
    #[cold]
    fn cancel_entry(&mut self, node: Node) -> bool {
        let is_entered = self.is_entered();
        let (mut dropped, mut choice) = (&Node::ROOT, named(FIRST));
        let mut node = &node;
        while node.region() < M::REGIONS.len() {
            if is_entered && self.switches(node.region()) {
                dropped = node;
            } else if !is_entered && node.child() != FIRST {
                dropped = node;
                break;
            }
            node = &M::REGIONS[node.region()].head;
        }
        if self.reenters(TOP) {
            self.lower(ROOT_REENTERS | ROOT_RESUMES);
            dropped = &Node::ROOT;
        } else if dropped.region() == TOP {
            return false;
        } else {
            if is_entered {
                // A request to re-enter the active sub-state, which the switch had superseded, still stands.
                let is_other = self.cells.active(dropped.region()) != dropped.child();
                choice = if is_other { self.choices.word(dropped.region()) & REENTER } else { 0 };
            }
            self.set_choice(dropped.region(), choice);
        }
        self.clear(M::regions_below(*dropped));
        true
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
        if self.has(ROOT_REENTERS) {
            self.lower(ROOT_REENTERS | ROOT_RESUMES);
            self.clear(0..M::REGIONS.len());
        }
    }

    fn clear_below(&mut self, region: usize, child: Child) {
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
