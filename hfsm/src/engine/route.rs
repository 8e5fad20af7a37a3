//! Writes a request into the pending choices.

use super::pending::{Pending, Rule};
use super::place::Place;
use super::shape::{Child, FIRST, NONE, Shape};
use crate::{Kind, Machine, Request};

pub struct Route<'a, M: Machine> {
    pub active: &'a M::Bits,
    pub pending: &'a mut Pending<M>,
    pub kind: Request,
    /// Write every region on the way, not just those that must switch.
    pub overrules: bool,
}

impl<M: Machine> Route<'_, M> {
    #[inline(always)]
    pub fn to<P: Place<M>>(mut self, parent: P, target: Shape) {
        if !matches!(target.kind, Kind::Leaf) {
            self.below(target);
        }
        let inactive = self.above(parent, target.place());
        if matches!(self.kind, Request::Reenter) && !inactive {
            self.pending.set_reenters(parent.shape(), target.place(), true);
        }
    }

    #[inline(always)]
    fn below(&mut self, target: Shape) {
        self.pending.clear(target);
        match self.kind {
            Request::Resume => self.pending.resume_undecided(target),
            Request::Utilize if M::CHOOSES => self.pending.impose(target, Rule::Utility),
            Request::Randomize if M::CHOOSES => self.pending.impose(target, Rule::Random),
            Request::Restart => self.pending.restart_all(target),
            _ if M::CHOOSES => self.pending.impose(target, Rule::Own),
            _ => self.pending.restart_all(target),
        }
        if matches!(self.kind, Request::ResumeShallow) {
            if target.is_composite() {
                self.pending.choose(target, NONE, true);
            } else {
                resume_outermost(self.pending, target);
            }
        }
    }

    /// Points the regions from the top down to `place` at the target. Tells if `child` is inactive.
    #[inline(always)]
    fn above<P: Place<M>>(&mut self, place: P, child: Child) -> bool {
        let region = place.shape();
        let inactive =
            P::MAY_CLIMB && !region.is_top() && self.above(place.parent(), region.place());
        if !region.is_composite() {
            if inactive && matches!(self.kind, Request::Resume) {
                self.pending.resume_undecided(region);
            }
            return inactive;
        }
        if region.is_top() && !self.overrules {
            // Only states make such requests, and they run in an entered machine.
            return false;
        }
        let switches = inactive || region.get(self.active) != child;
        if switches {
            let resumes = matches!(self.kind, Request::Resume | Request::ResumeShallow);
            self.pending.choose(region, child, resumes);
            if !region.is_top() {
                self.pending.set_reenters(region, child, false);
            }
        } else if self.overrules {
            self.pending.choose(region, child, false);
        }
        switches
    }
}

/// Resumes the composites that have only orthogonals between them and `node`.
fn resume_outermost<M: Machine>(pending: &mut Pending<M>, node: Shape) {
    if node.is_composite() {
        pending.choose(node, NONE, true);
    } else {
        for child in FIRST..=node.child_count() {
            resume_outermost(pending, node.child::<M>(child));
        }
    }
}
