//! Requests that name an outer state as well as their target: UML's local and external moves.

use super::choice::{choice_below, choice_of};
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::{Node, TOP};
use crate::Request;

impl<M: Layout> Regions<M> {
    /// Narrows a `change_to` for the active `outer`, which has just been noted, to a request for `target` at
    /// or below it. Every state below `outer` then leaves, and with `is_external` that one too.
    pub fn descend(&mut self, kind: Request, outer: Node, target: Node, is_external: bool) {
        if target.below() != TOP {
            self.choose_below(target.below(), choice_below::<M>(kind));
        }
        for node in M::path(&target).take_while(|&&node| node != outer) {
            self.set_choice(node.region(), choice_of(kind, node.child()));
        }
        if is_external {
            return self.reenter(outer.region());
        }
        for region in M::regions_of(outer) {
            let active = self.active(region);
            if self.next(region) == active {
                self.reenter(region);
            } else {
                // Were a guard to cancel, the states that then stay would otherwise start over.
                self.clear_below(region, active);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{D, D2, O, P, P2, X2, at, moves, node};
    use crate::Request::ChangeTo;

    #[test]
    fn all_below_the_outer_state_leave_even_on_the_way_to_the_target() {
        for (is_external, expected) in [(false, "-D -D2 +D +D2"), (true, "-P -D -D2 +P +D +D2")] {
            let mut regions = at::<D2>();
            regions.request(ChangeTo, node::<P>(), false);
            regions.descend(ChangeTo, node::<P>(), node::<D2>(), is_external);
            assert_eq!(moves(&regions), expected);
        }
    }

    #[test]
    fn every_branch_of_an_orthogonal_starts_over() {
        let mut regions = at::<X2>();
        regions.request(ChangeTo, node::<O>(), false);
        regions.descend(ChangeTo, node::<O>(), node::<X2>(), false);
        assert_eq!(moves(&regions), "-X -X2 -Y -Y1 +X +X2 +Y +Y1");
    }

    #[test]
    fn a_cancel_leaves_all_as_it_is() {
        let mut regions = at::<D2>();
        regions.request(ChangeTo, node::<P>(), false);
        regions.descend(ChangeTo, node::<P>(), node::<P2>(), false);
        assert!(!regions.still_enters(node::<P2>(), false, true));
        assert_eq!(
            (moves(&regions), regions.holds(node::<D>())),
            (std::string::String::new(), true)
        );
    }

    extern crate std;
}
