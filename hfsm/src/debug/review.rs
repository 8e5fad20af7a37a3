use std::collections::BTreeSet;
use std::iter;
use std::prelude::rust_2024::*;

use super::table::Table;
use crate::{Arrow, Graph, Kind, StateId, StateInfo};

type State = StateInfo<'static>;

/// What the arrows of a typed machine say of it, with no run: `Review::of(Door::graph())`.
///
/// It knows neither the owner's requests nor those of the [`opaque`](Self::opaque) states, and takes every
/// condition as one that can hold. Each list is in declaration order.
#[derive(Clone, Debug)]
pub struct Review {
    graph: Graph,
    arrows: Vec<Arrow>,
}

impl Review {
    /// Reads the arrows of `graph`.
    #[must_use]
    pub fn of(graph: Graph) -> Self {
        let mut arrows = Vec::new();
        graph.for_each_arrow(|arrow| arrows.push(arrow));
        Self { graph, arrows }
    }

    /// The states to which no way of known arrows leads from the initial ones.
    pub fn unreached(&self) -> impl Iterator<Item = State> {
        let (mut reached, mut started) = (BTreeSet::new(), BTreeSet::new());
        // The states that enter with no sub-state named.
        let mut waiting = Vec::from([self.graph.tree().root()]);
        while let Some(target) = waiting.pop() {
            if !started.insert(target.id()) {
                continue;
            }
            // Every branch enters with an orthogonal, and a region that chooses may take any sub-state.
            let initial = self.graph.initial(target.id());
            waiting.extend(target.children().filter(|&child| initial.is_none_or(|it| it == child)));
            for from in upwards(target).filter(|state| reached.insert(state.id())) {
                let targets = self.arrows.iter().filter_map(|it| it.to.filter(|_| it.from == from));
                waiting.extend(targets.flat_map(|to| other_branches(from, to).chain([to])));
            }
        }
        self.states().filter(move |state| !reached.contains(&state.id()))
    }

    /// The leaves from which no known arrow leads elsewhere, be it theirs, a head's or another region's.
    pub fn dead_ends(&self) -> impl Iterator<Item = State> {
        let leaves = |arrow: &Arrow, leaf: State| {
            let is_elsewhere =
                |to: State| to != leaf && (to.contains(leaf.id()) || !are_together(to, leaf));
            are_together(arrow.from, leaf) && arrow.to.is_some_and(is_elsewhere)
        };
        self.states().filter(move |&state| {
            state.kind() == Kind::Leaf && !self.arrows.iter().any(|arrow| leaves(arrow, state))
        })
    }

    /// The states with code that the graph [cannot see into](Graph::is_opaque).
    pub fn opaque(&self) -> impl Iterator<Item = State> {
        self.states().filter(|state| self.graph.is_opaque(state.id()))
    }

    /// A Markdown table of what each state does with each event. `↑` says that a head has a row for the
    /// event, and `?` marks an opaque state. Each text is cut after 200 characters.
    #[must_use]
    pub fn to_table(&self) -> String {
        let opaque: BTreeSet<StateId> = self.opaque().map(StateInfo::id).collect();
        Table { states: self.states().collect(), arrows: &self.arrows, opaque }.to_string()
    }

    fn states(&self) -> impl Iterator<Item = State> + use<> {
        self.graph.tree().iter().filter(|state| !state.is_headless())
    }
}

fn upwards(state: State) -> impl Iterator<Item = State> {
    iter::successors(Some(state), |state| state.parent())
}

/// The other branches of each orthogonal that a move enters on its way.
fn other_branches(from: State, to: State) -> impl Iterator<Item = State> {
    let entered = upwards(to).skip(1).take_while(move |head| !head.contains(from.id()));
    let branches =
        entered.filter(|head| head.kind() == Kind::Orthogonal).flat_map(StateInfo::children);
    branches.filter(move |branch| !branch.contains(to.id()))
}

/// Whether the two can be active at once.
fn are_together(one: State, other: State) -> bool {
    let common = upwards(one).find(|head| head.contains(other.id()));
    common.is_some_and(|head| head == one || head == other || head.kind() == Kind::Orthogonal)
}
