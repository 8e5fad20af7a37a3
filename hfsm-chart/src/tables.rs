//! The compiled form of a chart. A node is an index, in document order.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use hfsm::{Kind, StateId, StateInfo, Tree};

use crate::content::{Block, Located, StateContent};
use crate::expr::Expr;
use crate::names::Names;
use crate::sync::{Guard, Shortcut};
use crate::{Diagnostic, Dialect, EventKey, PropertyKey, StateKey, TransitionKey, limits};

pub(crate) const ROOT: usize = 0;

pub(crate) struct Node {
    pub kind: Kind,
    pub is_final: bool,
    /// The root is its own parent.
    pub parent: usize,
    /// The node after the last one below this.
    pub end: usize,
    pub transitions: Range<usize>,
    /// Where a compound state starts, and where a history leads when nothing else says.
    pub initial: Box<[usize]>,
    /// If the state has a history: what to add to a node to get the bit that remembers it.
    pub history: Option<usize>,
    pub key: StateKey,
    /// The generated events, where the chart listens to them.
    pub enter_event: Option<EventKey>,
    pub exit_event: Option<EventKey>,
    pub done_event: Option<EventKey>,
}

pub(crate) struct Transition {
    pub source: usize,
    pub targets: Box<[usize]>,
    pub trigger: Trigger,
    pub condition: Option<Located<Expr>>,
    pub is_internal: bool,
    pub body: Block,
    pub key: TransitionKey,
    pub event_text: Box<str>,
    pub condition_text: Box<str>,
}

impl Transition {
    #[inline]
    pub fn has_event(&self) -> bool {
        !matches!(self.trigger, Trigger::Eventless)
    }
}

pub(crate) enum Trigger {
    Eventless,
    AnyEvent,
    /// One exact event in a synchronous chart; prefixes in SCXML.
    Events(Box<[EventKey]>),
}

/// An instance's bits are its active states, then its inputs (events and properties), then history.
#[derive(Default)]
pub(crate) struct Layout {
    pub state_words: usize,
    pub events: Range<usize>,
    /// In a synchronous chart, the truth of each property. In SCXML, whether it has been bound.
    pub properties: Range<usize>,
    pub words: usize,
}

#[derive(Default)]
pub(crate) struct Tables {
    pub file: Arc<str>,
    pub name: String,
    pub dialect: Dialect,
    pub warnings: Vec<Diagnostic>,

    pub nodes: Vec<Node>,
    pub transitions: Vec<Transition>,
    pub layout: Layout,
    pub tree_rows: Vec<hfsm::__private::TreeNode>,
    pub tree_text: String,

    pub states: Names<StateKey>,
    pub events: Names<EventKey>,
    pub properties: Names<PropertyKey>,
    pub transition_names: Names<TransitionKey>,
    /// The node of each state key.
    pub nodes_by_key: Vec<Option<usize>>,

    /// Synchronous: a quick test for each transition.
    pub guards: Vec<Guard>,
    pub shortcut: Option<Shortcut>,
    /// Synchronous: no region starts through a pseudo-state or history, so none can fail to.
    pub regions_always_resolve: bool,
    /// Whether any expression needs more of a property than its truth.
    pub uses_values: bool,

    /// SCXML: what each node executes.
    pub contents: Vec<StateContent>,
    /// SCXML: for each event, the longest other one that is a prefix of it.
    pub event_prefixes: Vec<Option<EventKey>>,
    pub binds_late: bool,
}

impl Tables {
    #[inline]
    pub fn tree(&self) -> Tree<'_> {
        hfsm::__private::tree(&self.name, &self.tree_text, &self.tree_rows)
    }

    pub fn info(&self, node: usize) -> StateInfo<'_> {
        self.tree().get(state_id(node)).expect("every node has a row in the tree")
    }

    pub fn id(&self, node: usize) -> &str {
        self.states.name(self.nodes[node].key.index())
    }

    #[inline]
    pub fn node_of(&self, key: StateKey) -> Option<usize> {
        self.nodes_by_key.get(key.index())?.filter(|&node| self.nodes[node].key == key)
    }

    /// The node with this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.nodes_by_key[self.states.find(id)?.index()]
    }

    /// The node whose ids, from the root and joined with dots, spell `name`.
    pub fn find_by_full_name(&self, name: &str) -> Option<usize> {
        if name.len() > limits::NAME_BYTES {
            return None;
        }
        // An id may hold dots itself, so any tail can be the last one.
        let tails = iter::once(name).chain(name.match_indices('.').map(|(at, _)| &name[at + 1..]));
        tails.filter_map(|tail| self.find(tail)).find(|&node| {
            let rest = self.chain(node).try_fold(name, |rest, above| {
                let rest = rest.strip_suffix(self.id(above))?;
                if above == ROOT { Some(rest) } else { rest.strip_suffix('.') }
            });
            rest == Some("")
        })
    }

    /// The node with this id or, in a synchronous chart, this full name.
    pub fn find_by_any_name(&self, name: &str) -> Option<usize> {
        let has_full_names = self.dialect == Dialect::Synchronous;
        self.find(name).or_else(|| has_full_names.then(|| self.find_by_full_name(name))?)
    }

    /// `name` itself if the chart knows it as an event, or else its longest known prefix.
    pub fn longest_event_prefix(&self, name: &str) -> Option<EventKey> {
        let ends = iter::once(name.len()).chain(name.rmatch_indices('.').map(|(at, _)| at));
        let mut ends = ends.filter(|&end| end <= limits::NAME_BYTES);
        ends.find_map(|end| self.events.find(&name[..end]))
    }

    #[inline]
    pub fn all(&self) -> Range<usize> {
        ROOT..self.nodes.len()
    }

    /// `node` and all that lies below it.
    #[inline]
    pub fn subtree(&self, node: usize) -> Range<usize> {
        node..self.nodes[node].end
    }

    #[inline]
    pub fn below(&self, node: usize) -> Range<usize> {
        node + 1..self.nodes[node].end
    }

    /// `node`, then its ancestors.
    #[inline]
    pub fn chain(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| (node != ROOT).then(|| self.nodes[node].parent))
    }

    /// The lowest node that is or contains both.
    #[inline]
    pub fn common_ancestor(&self, mut node: usize, other: usize) -> usize {
        while !self.subtree(node).contains(&other) {
            node = self.nodes[node].parent;
        }
        node
    }

    /// The child of `ancestor` that is or contains `node`.
    #[inline]
    pub fn child_towards(&self, ancestor: usize, mut node: usize) -> usize {
        while self.nodes[node].parent != ancestor {
            node = self.nodes[node].parent;
        }
        node
    }

    /// The children that can be active.
    #[inline]
    pub fn sub_states(&self, node: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[node].end;
        let inside = move |child: usize| (child < end).then_some(child);
        iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
            .filter(|&child| self.nodes[child].kind.is_state())
    }

    pub fn is_history(&self, node: usize) -> bool {
        matches!(self.nodes[node].kind, Kind::ShallowHistory | Kind::DeepHistory)
    }

    #[inline]
    pub fn event_bit(&self, event: EventKey) -> usize {
        self.layout.events.start + event.index()
    }

    #[inline]
    pub fn property_bit(&self, property: PropertyKey) -> usize {
        self.layout.properties.start + property.index()
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the limit on states is below `u16::MAX`")]
pub(crate) fn state_id(node: usize) -> StateId {
    StateId::new(node as u16)
}
