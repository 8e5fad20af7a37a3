//! Tells whoever has requested a move, and would ask again, whether it is about to be made.

use super::cells::Cells;
use super::flags::SWITCHES;
use super::forecast::Forecast;
use super::layout::{Layout, Tables};
use super::regions::Regions;
use super::shape::{NONE, Node};
use super::words::Words;
use crate::StateId;

/// A move that has been requested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub target: StateId,
    /// If not, the target stays, and only the regions below it start over.
    pub enters: bool,
}

impl<M: Layout> Regions<M> {
    /// The move of a request for `target` that has just been noted.
    pub fn move_to(&self, target: StateId) -> Move {
        Move { target, enters: self.forecast(M::node(target)) != Forecast::Stays }
    }

    /// Whether the pending moves include `asked`, or what a guard has made of it in the same region.
    /// `refused` is whether any guard has refused in this settling.
    pub fn grants(&self, asked: Move, refused: bool) -> bool {
        let node = M::node_ref(asked.target);
        match self.forecast(*node) {
            Forecast::Enters => true,
            Forecast::Stays => !asked.enters && (!refused || self.switches_below(*node)),
            Forecast::Absent => {
                let mut regions = M::path(node).map(Node::region);
                let switching = regions.find(|&region| self.cells.active(region) != NONE);
                refused && switching.is_some_and(|region| self.flags.contains(SWITCHES + region))
            }
        }
    }

    /// Whether any region below `node` switches.
    pub fn switches_below(&self, node: Node) -> bool {
        M::regions_below(node).any(|region| self.switches(region))
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{A, D1, D2, Mixed, P, P2, at, node};
    use super::Move;
    use crate::Has;
    use crate::Request::ChangeTo;

    const REFUSED: bool = true;
    const AGREED: bool = false;

    #[test]
    fn a_redirect_within_the_region_is_granted_and_a_replacement_is_not() {
        let (mut regions, asked) =
            (at::<D1>(), Move { target: <Mixed as Has<P2>>::ID, enters: true });
        assert!(!regions.grants(asked, REFUSED));
        regions.request(ChangeTo, node::<P2>(), false);
        assert!(regions.grants(asked, AGREED));
        regions.request(ChangeTo, node::<P>(), true);
        assert!(regions.grants(asked, REFUSED) && !regions.grants(asked, AGREED));
    }

    #[test]
    fn a_request_for_an_active_head_is_granted_unless_a_refusal_leaves_all_as_it_is() {
        let mut regions = at::<D2>();
        regions.request(ChangeTo, node::<P>(), false);
        let asked = regions.move_to(<Mixed as Has<P>>::ID);
        assert!(!asked.enters && regions.grants(asked, REFUSED));
        regions.drop_moves();
        assert!(regions.grants(asked, AGREED) && !regions.grants(asked, REFUSED));
        regions.request(ChangeTo, node::<A>(), false);
        assert!(!regions.grants(asked, AGREED));
    }
}
