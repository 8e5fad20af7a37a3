use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::prelude::rust_2024::*;
use std::{format, iter};

use super::arrows::{Arrow, Arrows};
use super::recorder::Recorder;
use crate::{Graph, Kind, StateId, StateInfo, Tree};

/// The characters of one name or label that a diagram shows.
const LABEL_CHARACTERS: usize = 200;

/// A picture of a machine, as SVG, Mermaid text, Graphviz text or an HTML page.
///
/// Names and labels stay text, whatever they hold. In a drawing, each is cut after 200
/// characters, and control characters but the line break show as symbols. An id that is not in the
/// tree is left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram<'a> {
    pub(super) tree: Tree<'a>,
    pub(super) recording: Option<Cow<'a, Recorder>>,
    pub(super) active: BTreeSet<StateId>,
    pub(super) finals: BTreeSet<StateId>,
    /// Each parent, and a state at which it starts.
    initials: BTreeSet<(StateId, StateId)>,
    declared: Vec<Arrow<'a>>,
    /// The arrows are a graph's, which may lack some.
    is_graph: bool,
    /// The labels of the rows that have no target, which stand under their state's name.
    internal: BTreeMap<StateId, Vec<String>>,
}

impl<'a> Diagram<'a> {
    /// The states of `tree`, with none active and no arrows.
    pub fn new(tree: Tree<'a>) -> Self {
        Self {
            tree,
            recording: None,
            active: BTreeSet::new(),
            finals: BTreeSet::new(),
            initials: BTreeSet::new(),
            declared: Vec::new(),
            is_graph: false,
            internal: BTreeMap::new(),
        }
    }

    /// A typed machine with its arrows and initial states: `Diagram::of(Door::graph())`.
    pub fn of(graph: Graph) -> Self {
        let mut diagram = Self { is_graph: true, ..Self::new(graph.tree()) };
        let regions = graph.tree().iter().map(StateInfo::id);
        diagram.initials.extend(regions.filter_map(|id| Some((id, graph.initial(id)?.id()))));
        graph.for_each_arrow(|arrow| match (arrow.from, arrow.to, arrow.to_string()) {
            (from, Some(to), label) => {
                diagram.declared.push(Arrow { from, to, label, index: None });
            }
            (from, None, label) => diagram.internal.entry(from.id()).or_default().push(label),
        });
        diagram
    }

    /// Marks the states for which `is_active` holds, in place of any marked before.
    pub fn with_active(mut self, is_active: impl Fn(StateId) -> bool) -> Self {
        self.active = self.tree.iter().map(StateInfo::id).filter(|&id| is_active(id)).collect();
        self
    }

    /// Marks the states that are active at the end of a recording of this tree's machine, and gives
    /// the page its timeline. Each switch for which a [graph](Self::of) has no arrow gets one, with its
    /// count. So does every switch, if no transition is [declared](Self::with_transition).
    ///
    /// A recording of another tree is left out, and the page says so.
    pub fn with_recording(mut self, recording: &'a Recorder) -> Self {
        if !recording.is_of(self.tree) {
            let mut excuse = Recorder::new();
            excuse.note(format_args!("The recording is not of {}.", self.tree.name()));
            self.recording = Some(Cow::Owned(excuse));
            return self.with_active(|_| false);
        }
        self.recording = Some(Cow::Borrowed(recording));
        self.with_active(|id| recording.active().contains(&id))
    }

    /// Declares a transition.
    pub fn with_transition(mut self, from: StateId, to: StateId, label: impl Into<String>) -> Self {
        self.declared.extend(Arrow::new(self.tree, from, to, label.into()));
        self
    }

    /// Declares a transition that the page lights for each [`Record::Transition`](crate::Record::Transition)
    /// with this `index`. One with several targets is declared once for each.
    pub fn with_indexed_transition(
        mut self,
        index: usize,
        from: StateId,
        to: StateId,
        label: impl Into<String>,
    ) -> Self {
        let (arrow, index) = (Arrow::new(self.tree, from, to, label.into()), index.try_into().ok());
        self.declared.extend(arrow.map(|arrow| Arrow { index, ..arrow }));
        self
    }

    /// Declares that `parent` starts at `state`, which is below it.
    pub fn with_initial(mut self, parent: StateId, state: StateId) -> Self {
        self.initials.insert((parent, state));
        self
    }

    /// Declares that `state` is final.
    pub fn with_final(mut self, state: StateId) -> Self {
        self.finals.insert(state);
        self
    }

    pub(super) fn arrows(&self) -> Arrows<'a> {
        let mut arrows = Arrows::new(self.tree, self.declared.clone());
        if let Some(recording) = &self.recording
            && (self.is_graph || self.declared.is_empty())
        {
            arrows.add_switches(recording);
        }
        arrows
    }

    pub(super) fn initials(&self, region: StateInfo<'a>) -> impl Iterator<Item = StateInfo<'a>> {
        let own = (region.id(), StateId::ROOT)..=(region.id(), StateId::new(u16::MAX));
        self.initials.range(own).filter_map(|&(_, state)| self.tree.get(state))
    }

    /// The lines of text in a state's box.
    pub(super) fn lines(&self, state: StateInfo<'_>) -> impl Iterator<Item = String> {
        iter::once(caption(state))
            .chain(self.internal.get(&state.id()).into_iter().flatten().cloned())
    }

    /// Whether the root can go without a box of its own.
    pub(super) fn has_bare_root(&self, arrows: &[Arrow<'_>]) -> bool {
        let root = self.tree.root();
        let is_touched = |arrow: &Arrow<'_>| [arrow.from.id(), arrow.to.id()].contains(&root.id());
        root.is_headless() && root.kind() == Kind::Composite && !arrows.iter().any(is_touched)
    }
}

/// A state's name, and a mark if it is a history. All regions with no head have the name `_`, so each
/// goes by its first state, in a pair of brackets for each level above it.
pub(super) fn caption(state: StateInfo<'_>) -> String {
    if state.is_headless() && state.parent().is_some() {
        let firsts = iter::successors(Some(state), |region| region.children().next());
        if let Some((depth, first)) = firsts.enumerate().find(|(_, first)| !first.is_headless()) {
            return format!("{}{first}{}", "(".repeat(depth), ", …)".repeat(depth));
        }
    }
    match state.kind() {
        Kind::ShallowHistory => format!("{state} (H)"),
        Kind::DeepHistory => format!("{state} (H*)"),
        _ => state.name().to_owned(),
    }
}

pub(super) fn is_branch(state: StateInfo<'_>) -> bool {
    state.parent().is_some_and(|parent| parent.kind() == Kind::Orthogonal)
}

/// The characters of a label that every format can show.
pub(super) fn printable(text: &str) -> impl Iterator<Item = char> {
    let symbol = |character| match character {
        '\n' => '\n',
        // Unicode has a picture of each of these.
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        '\x7f'..'\u{a0}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    let ellipsis = text.chars().nth(LABEL_CHARACTERS).map(|_| '…');
    text.chars().take(LABEL_CHARACTERS).map(symbol).chain(ellipsis)
}
