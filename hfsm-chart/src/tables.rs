//! The compiled form of a chart. A node is an index, in document order.

use std::collections::{HashMap, HashSet};
use std::iter;
use std::ops::Range;
use std::sync::Arc;

use hfsm::{Kind, StateId, StateInfo, Tree};

use crate::bits::{Bits, Sparse};
use crate::content::{Block, Code, Invoke, Located, StateContent};
use crate::diagnostic::Diagnostic;
use crate::dialect::Dialect;
use crate::errors::{ExecutionError, Place};
use crate::event::Name;
use crate::guard::Guard;
use crate::keys::{EventKey, PropertyKey, StateKey, TransitionKey};
use crate::limits;
use crate::names::Names;
use crate::routes::Routes;
use crate::script::Program;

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
    pub place: Place,
    /// The generated events, where the chart listens to them.
    pub enter_event: Option<usize>,
    pub exit_event: Option<usize>,
    pub done_event: Option<usize>,
}

pub(crate) struct Transition {
    pub source: usize,
    pub targets: Box<[usize]>,
    pub trigger: Trigger,
    pub condition: Option<Located<Code>>,
    pub is_internal: bool,
    pub body: Block,
    pub key: TransitionKey,
    pub line: u32,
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
    Events(Box<[usize]>),
}

/// An instance's bits are its active states, then these ranges, then history.
#[derive(Default)]
pub(crate) struct Layout {
    pub state_words: usize,
    pub events: Range<usize>,
    /// The same, as a set.
    pub event_bits: Sparse,
    /// In a synchronous chart, the truth of each property. In SCXML, whether it has been bound.
    pub properties: Range<usize>,
    /// SCXML: whether anything but the file has given each property a value.
    pub assigned: Range<usize>,
    /// SCXML: whether each `<invoke>` has been started since its state was entered.
    pub invoked: Range<usize>,
    pub words: usize,
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate facts")]
pub(crate) struct Tables {
    pub file: Arc<str>,
    /// From the folder of the outermost chart, for which it is empty.
    pub path: String,
    pub name: String,
    /// Of the text, and so different after any edit.
    pub digest: u64,
    /// Those that a `<send>` or a `<cancel>` has in the file.
    pub send_ids: HashSet<Arc<str>>,
    pub dialect: Dialect,
    pub warnings: Vec<Diagnostic>,

    pub nodes: Vec<Node>,
    pub transitions: Vec<Transition>,
    pub layout: Layout,
    pub tree_rows: Vec<hfsm::TreeRow>,
    pub tree_text: String,

    pub states: Names<StateKey>,
    pub events: Names<EventKey>,
    pub properties: Names<PropertyKey>,
    pub transition_names: Names<TransitionKey>,
    /// The node of each state key.
    pub nodes_by_key: Vec<Option<usize>>,

    /// Synchronous: a quick test for each transition.
    pub guards: Vec<Guard>,
    pub routes: Routes,
    /// Synchronous: whether any state has a history or a generated event.
    pub is_eventful: bool,
    /// Synchronous: no region starts through a pseudo-state or history, so none can fail to.
    pub regions_always_resolve: bool,
    /// Whether any expression needs more of a property than its truth.
    pub uses_values: bool,

    /// SCXML: what each node executes.
    pub contents: Vec<StateContent>,
    /// SCXML: for each event, the longest other one that is a prefix of it.
    pub event_prefixes: Vec<Option<usize>>,
    /// SCXML: the states that have a transition for each event, for any event, and for none.
    pub sources_by_event: Vec<Sparse>,
    pub wildcard_sources: Sparse,
    pub eventless_sources: Sparse,
    pub binds_late: bool,
    /// SCXML: in document order.
    pub invokes: Vec<Invoke>,
    /// SCXML: present if the engine runs the chart.
    pub program: Option<Arc<Program>>,
    /// SCXML: what each state with no `id` can be known by after an edit, the surest first.
    pub clues: HashMap<usize, Vec<u64>>,
}

impl Tables {
    #[inline]
    pub fn tree(&self) -> Tree<'_> {
        Tree::new(&self.name, &self.tree_text, &self.tree_rows)
    }

    pub fn info(&self, node: usize) -> StateInfo<'_> {
        self.try_info(node).expect("every node has a row in the tree")
    }

    /// It cannot panic, so it costs nothing where an observer ignores it.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the limit on states is below `u16::MAX`")]
    pub fn try_info(&self, node: usize) -> Option<StateInfo<'_>> {
        self.tree().get(StateId::new(node as u16))
    }

    pub fn id(&self, node: usize) -> &str {
        self.states.name(self.nodes[node].key.index())
    }

    #[inline]
    pub fn node_of(&self, key: StateKey) -> Option<usize> {
        self.nodes_by_key[self.states.look_up(key)?]
    }

    /// The node with this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.nodes_by_key[self.states.find(id)?]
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
    pub fn longest_event_prefix(&self, name: &str) -> Option<usize> {
        let ends = iter::once(name.len()).chain(name.rmatch_indices('.').map(|(at, _)| at));
        let mut ends = ends.filter(|&end| end <= limits::NAME_BYTES);
        ends.find_map(|end| self.events.find(&name[..end]))
    }

    pub fn event_named(&self, name: &str) -> Name {
        match self.longest_event_prefix(name) {
            Some(event) if **self.events.name(event) == *name => Name::Known(event),
            prefix => Name::Other(name.into(), prefix),
        }
    }

    #[inline]
    pub fn name_of<'a>(&'a self, event: &'a Name) -> &'a Arc<str> {
        match event {
            Name::Known(event) => self.events.name(*event),
            Name::Other(name, _) => name,
        }
    }

    /// An event and its prefixes: all the descriptors that match it, but for `*`.
    #[inline]
    pub fn matches_of(&self, event: Option<usize>) -> impl Iterator<Item = usize> {
        iter::successors(event, |&event| self.event_prefixes[event])
    }

    /// Whether some transition names the event, or a prefix of it.
    pub fn awaits(&self, event: Option<usize>) -> bool {
        self.matches_of(event).any(|event| !self.sources_by_event[event].is_empty())
    }

    /// Whether an SCXML state is an active `<final>`, holds one, or has only regions that do.
    pub fn is_finished(&self, active: &[u64], state: usize) -> bool {
        let is_active_final = |state: usize| self.nodes[state].is_final && active.has(state);
        match self.nodes[state].kind {
            Kind::Orthogonal => self.sub_states(state).all(|part| self.is_finished(active, part)),
            Kind::Composite => active.first_in(self.below(state)).is_some_and(is_active_final),
            _ => is_active_final(state),
        }
    }

    /// An error that belongs to a state, or at the root to the whole chart.
    #[cold]
    pub fn error_at(&self, state: usize, reason: String) -> ExecutionError {
        ExecutionError { file: self.file.clone(), place: self.nodes[state].place, reason }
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
        self.siblings(node + 1..self.nodes[node].end)
    }

    /// The states at the top of `range`, which starts with one subtree and ends with another.
    #[inline]
    pub fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let inside = move |child: usize| (child < range.end).then_some(child);
        iter::successors(inside(range.start), move |&child| inside(self.nodes[child].end))
            .filter(|&child| self.nodes[child].kind.is_state())
    }

    pub fn is_history(&self, node: usize) -> bool {
        matches!(self.nodes[node].kind, Kind::ShallowHistory | Kind::DeepHistory)
    }

    #[inline]
    pub fn event_bit(&self, event: usize) -> usize {
        self.layout.events.start + event
    }

    #[inline]
    pub fn property_bit(&self, property: usize) -> usize {
        self.layout.properties.start + property
    }
}
