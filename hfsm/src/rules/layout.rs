//! The trait through which the macro describes a machine's storage and tree.

use core::iter;
use core::ops::Range;

use super::caller::CallerSlot;
use super::cells::Cells;
use super::queue::FollowUps;
use super::shape::{Child, FIRST, Node, Region, Strategy, TOP};
use super::slots::{Payloads, Steps};
use super::words::Words;
use crate::{Notice, Record, StateId, Tree};

/// The storage and tables of one machine type. What belongs to an unused option has no size.
pub trait Layout: Sized {
    /// A struct with a field for each state.
    type States;
    /// A cell for each region.
    type Cells: Cells;
    /// A word for each region, four bits wider than the number of a sub-state.
    type Choices: Words;
    /// The flags that `flags.rs` lists.
    type Flags: Words;
    /// Two bits for each id.
    type Guards: Words;
    /// A bit for each id, if states can report success.
    type Reports: Words;
    /// One word for what a state reports, likewise.
    type Report: Words;
    /// A `u16` for each region and one more, likewise.
    type Awaited: Words;
    /// A word for each region whose states have a row that moves and acts.
    type Actions: Words;
    /// A bit for each id, if moves can be forced.
    type Forced: Words;
    /// A bit for each state that has an activity.
    type Entered: Words;
    /// One word for whether a move is that of a restore, if the machine has full snapshots.
    type Restoring: Words;
    /// A word for each sub-state of the widest region, if regions can choose at random.
    type Weights: Words;
    /// The state being called, if there is an observer.
    type Caller: CallerSlot;
    /// An enum of all payload types.
    type Payload;
    /// A slot of its own type for each of `PAYLOAD_TARGETS`.
    type Payloads: Payloads<Self::Payload>;
    /// The steps of all plans.
    type Steps: Steps<Self::Payload>;
    /// The queue of raised events.
    type Queue: FollowUps;
    /// The observer, or `()`. Only `Machine` bounds it, so that a wrong type gives one error.
    type Watcher;
    /// Borrows of the shared heads above the state being called.
    type Heads<'a>
    where
        Self: 'a;

    /// The structure and names.
    const NAMED_TREE: Tree<'static>;
    /// A row for each id.
    const NODES: &'static [Node];
    /// A row for each region.
    const REGIONS: &'static [Region];
    /// The strategy of each region.
    const STRATEGIES: &'static [Strategy];
    /// The ids of each region's sub-states.
    const SUB_STATES: &'static [&'static [u16]];
    /// The refusals allowed in one settling.
    const MAX_SUBSTITUTIONS: u32;
    /// Whether the tree has an orthogonal.
    const HAS_BRANCHES: bool;
    /// Whether one lies below a composite, so that it can be inactive in an entered machine.
    const NESTS_BRANCHES: bool;
    /// Whether requests are best inlined into the callbacks. It changes no behaviour.
    const IS_TINY: bool;
    /// Whether a whole step is best compiled as one function. It changes no behaviour.
    const IS_FLAT: bool;
    /// The raised events allowed in a row.
    const MAX_FOLLOW_UPS: u32 = 1000;
    /// The states that take a payload.
    const PAYLOAD_TARGETS: &'static [StateId] = &[];
    /// Whether every scoped state has a `Default`.
    const OPENS_UNAIDED: bool = true;
    /// Each head that has a plan, and its part of `Steps`.
    const PLANS: &'static [(StateId, Range<usize>)] = &[];
    /// Whether any region can choose its sub-state by other means than order and history.
    const CHOOSES: bool = false;
    /// Whether any region can choose by score.
    const SCORES: bool = false;

    /// Whether it is a Bevy component, whose context type hears of its requests and outcomes.
    const IS_COMPONENT: bool = false;

    /// Whether there is an observer.
    const OBSERVED: bool = Self::Caller::EXISTS;
    /// Whether states can report success and failure.
    const COMPLETES: bool = Self::Reports::LENGTH > 0;
    /// Whether any region can choose at random.
    const ROLLS: bool = Self::Weights::LENGTH > 0;

    /// Gives `record` to the observer. Called only if `OBSERVED`.
    fn notify_watcher(_: &mut Self::Watcher, _: &Record<'_>) {}

    /// Offers a notice to the context's type, which makes it only if it listens. Called only if `IS_COMPONENT`.
    fn notify_context(_: impl FnOnce() -> Notice) {}
}

/// Reads the tables. It is a trait of its own so that a bound on `Machine` does not bring these names in.
pub trait Tables: Layout {
    /// The row of `id`, which must be in the tree.
    #[inline]
    fn node(id: StateId) -> Node {
        *Self::node_ref(id)
    }

    /// The same in place, where a microcontroller would copy it.
    #[inline]
    fn node_ref(id: StateId) -> &'static Node {
        if id.index() < Self::NODES.len() { &Self::NODES[id.index()] } else { &Self::NODES[0] }
    }

    /// The row of the sub-state `child` of `region`. It needs only the small table of regions.
    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "a machine has at most 10,000 ids")]
    fn node_at(region: usize, child: Child) -> Node {
        if region >= Self::REGIONS.len() {
            return Node::ROOT;
        }
        let (leaf, mut inner) = (Node::leaf(region as u16, child as u16), region + 1);
        while inner < Self::REGIONS[region].end() && inner < Self::REGIONS.len() {
            let next = &Self::REGIONS[inner];
            if (next.head.region, next.head.child) == (leaf.region, leaf.child) {
                return next.head;
            }
            inner = next.end();
        }
        leaf
    }

    /// `node` and the heads above it, without the root.
    #[inline]
    fn path(node: &Node) -> impl Iterator<Item = &Node> {
        let mut next = node;
        iter::from_fn(move || {
            let node = next;
            next = &Self::REGIONS.get(node.region())?.head;
            Some(node)
        })
    }

    /// The regions below `node`, at any depth.
    #[inline]
    fn regions_below(node: Node) -> Range<usize> {
        node.below()..Self::REGIONS.get(node.below()).map_or(0, Region::end)
    }

    /// The regions directly below `node`: none, one composite, or the branches of an orthogonal.
    fn regions_of(node: Node) -> impl Iterator<Item = usize> + Clone {
        let Range { start, end } = Self::regions_below(node);
        let regions = iter::successors(Some(start), |&region| Some(Self::end_of(region)));
        regions.take_while(move |&region| region < end)
    }

    /// The region after `region` and all those inside it.
    #[inline]
    fn end_of(region: usize) -> usize {
        if Self::is_branch(region) {
            Self::regions_below(Self::node_at(region, FIRST)).end.max(region + 1)
        } else {
            Self::REGIONS.get(region).map_or(TOP, Region::end)
        }
    }

    /// The id of the sub-state `child` of `region`.
    #[inline]
    fn sub_state(region: usize, child: Child) -> StateId {
        let ids = Self::SUB_STATES.get(region).copied().unwrap_or_default();
        ids.get(child.wrapping_sub(FIRST)).map_or(StateId::ROOT, |&id| StateId::new(id))
    }

    /// The number of sub-states of `region`.
    #[inline]
    fn child_count(region: usize) -> usize {
        Self::SUB_STATES.get(region).map_or(1, |ids| ids.len())
    }

    /// The id of the head of `region`.
    fn head_of(region: usize) -> StateId {
        let head = Self::REGIONS[region].head;
        Self::sub_state(head.region(), head.child())
    }

    /// Whether `region` is a branch of an orthogonal.
    #[inline]
    fn is_branch(region: usize) -> bool {
        Self::HAS_BRANCHES && Self::STRATEGIES.get(region) == Some(&Strategy::Branch)
    }

    /// Every composite, in declaration order.
    fn composites() -> impl Iterator<Item = usize> {
        (0..Self::REGIONS.len()).filter(|&region| !Self::is_branch(region))
    }
}

impl<M: Layout> Tables for M {}

/// The sub-state of the nearest composite above `id` that leads there, or else the root.
#[must_use]
pub const fn in_composite<M: Layout>(id: StateId) -> Node {
    let mut node = M::NODES[id.index()];
    while node.region() != TOP && matches!(M::STRATEGIES[node.region()], Strategy::Branch) {
        node = M::REGIONS[node.region()].head;
    }
    node
}

#[cfg(test)]
mod tests {
    use super::super::fixture::{D, D2, Mixed, O, P, X, node};
    use super::{Layout, Tables};
    use crate::StateId;

    #[test]
    fn the_regions_below_a_state_are_one_range() {
        let below = [node::<P>(), node::<D>(), node::<O>(), node::<X>()].map(Mixed::regions_below);
        assert_eq!(below, [1..3, 2..3, 3..7, 4..5]);
        assert!(Mixed::regions_of(node::<O>()).eq([3, 5]));
        assert_eq!(Mixed::regions_of(node::<D2>()).count(), 0);
    }

    #[test]
    fn a_path_climbs_to_just_below_the_root() {
        assert!(Mixed::path(&node::<D2>()).copied().eq([node::<D2>(), node::<D>(), node::<P>()]));
    }

    #[test]
    fn the_tables_agree_on_every_state() {
        for (id, &node) in (0..).map(StateId::new).zip(Mixed::NODES) {
            assert_eq!(Mixed::node_at(node.region(), node.child()), node);
            assert_eq!(Mixed::sub_state(node.region(), node.child()), id);
        }
    }
}
