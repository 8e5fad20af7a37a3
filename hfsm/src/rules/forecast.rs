//! Tells what the pending moves will do to a state.

use super::layout::{Layout, Tables, in_composite};
use super::regions::Regions;
use super::shape::{Child, FIRST, NONE, NOWHERE, Node, TOP};
use super::words::Words;
use crate::StateId;

/// What the pending moves will do to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    /// It will be inactive, or a choice above it is still open.
    Absent,
    /// It is active, and gets no call.
    Stays,
    /// It will get `enter`.
    Enters,
}

impl<M: Layout> Regions<M> {
    /// What the pending moves will do to `node`.
    pub fn forecast(&self, node: Node) -> Forecast {
        let mut enters = self.switches(TOP);
        for node in M::path(&node) {
            if self.is_open(node.region()) || self.next(node.region()) != node.child() {
                return Forecast::Absent;
            }
            enters |= self.switches(node.region());
        }
        if enters { Forecast::Enters } else { Forecast::Stays }
    }

    /// Whether the state `id` will get `enter`.
    pub fn will_enter(&self, id: StateId) -> bool {
        self.forecast(M::node(id)) == Forecast::Enters
    }

    /// Whether the state `id` will get `leave`.
    pub fn will_leave(&self, id: StateId) -> bool {
        self.is_active_id(id) && self.forecast(M::node(id)) != Forecast::Stays
    }

    /// False for an id outside the machine.
    pub fn is_active_id(&self, id: StateId) -> bool {
        id.index() < M::NODES.len() && self.holds(in_composite::<M>(id))
    }

    /// False for an id outside the machine.
    pub fn is_resumable_id(&self, id: StateId) -> bool {
        id.index() < M::NODES.len() && self.only_remembers(in_composite::<M>(id))
    }
}

/// What `enter` and `leave` can learn of the switch that they are part of. If none of them asks, the
/// optimiser removes it.
pub struct Journey<'a, M: Layout> {
    /// The regions once the guards had spoken, and before anything left.
    pub(crate) before: &'a Regions<M>,
    /// The region that is switching.
    pub(crate) region: usize,
    /// The region of the state that gets `enter`; in `leave`, [`NOWHERE`].
    pub(crate) entering: usize,
    pub(crate) restoring: M::Restoring,
}

impl<'a, M: Layout> Journey<'a, M> {
    #[inline(always)]
    pub(crate) fn new(before: &'a Regions<M>) -> Self {
        Self { before, region: TOP, entering: NOWHERE, restoring: Words::ZERO }
    }

    /// The same journey, for the state that `region` enters.
    #[inline(always)]
    #[must_use]
    pub fn entering(&self, region: usize) -> Self {
        Self {
            before: self.before,
            region: self.region,
            entering: region,
            restoring: self.restoring,
        }
    }

    #[inline]
    pub(crate) fn is_restore(&self) -> bool {
        self.restoring.contains(0)
    }

    /// Whether the state that `region` enters counts as resumed. A branch is if its orthogonal is.
    #[inline]
    pub(crate) fn resumes(&self, mut region: usize) -> bool {
        while M::is_branch(region) {
            if region == self.region {
                return self.before.resumes_branch(region);
            }
            region = M::REGIONS[region].head.region();
        }
        self.before.resumes(region)
    }

    /// Whether neither a request nor history picks the states below the sub-state `child` of `region`.
    pub(crate) fn starts_unnamed(&self, region: usize, child: Child) -> bool {
        let mut below = M::regions_of(M::node(M::sub_state(region, child))).peekable();
        below.peek().is_some()
            && below.all(|inner| {
                let is_leaf = || M::node(M::sub_state(inner, FIRST)).below() == TOP;
                if M::is_branch(inner) {
                    is_leaf() || self.starts_unnamed(inner, FIRST)
                } else {
                    self.before.is_unnamed(inner)
                }
            })
    }

    /// The outermost state that leaves; none when the machine is entered.
    pub(crate) fn source(&self) -> Option<StateId> {
        let child = self.before.active(self.region);
        (child != NONE).then(|| M::sub_state(self.region, child))
    }

    /// The outermost state that enters; none when the machine is left.
    pub(crate) fn destination(&self) -> Option<StateId> {
        let child = self.before.next(self.region);
        self.before.switches(self.region).then(|| M::sub_state(self.region, child))
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{A, D, D1, D2, P, P2, at, node};
    use super::Forecast::{Absent, Enters, Stays};
    use super::Journey;
    use crate::Request::ChangeTo;

    #[test]
    fn an_outer_switch_supersedes_an_inner_one() {
        let mut regions = at::<D1>();
        let nodes = [node::<P>(), node::<D1>(), node::<D2>(), node::<P2>()];
        regions.request(ChangeTo, node::<D2>(), false);
        assert_eq!(nodes.map(|node| regions.forecast(node)), [Stays, Absent, Enters, Absent]);
        regions.request(ChangeTo, node::<P2>(), false);
        assert_eq!(nodes.map(|node| regions.forecast(node)), [Stays, Absent, Absent, Enters]);
    }

    #[test]
    fn a_journey_names_the_outermost_states_of_its_switch() {
        let mut regions = at::<A>();
        regions.request(ChangeTo, node::<D>(), false);
        let journey = Journey { region: 0, ..Journey::new(&regions) };
        let ends = [journey.source(), journey.destination()];
        assert_eq!(ends.map(|id| id.map(crate::StateId::index)), [Some(1), Some(2)]);
    }
}
