use core::hash::{Hash, Hasher};
use core::{fmt, iter};

/// Names a state at run time: its place in declaration order, from 0 for the root.
///
/// Parents with no head have ids too. Ids change when the tree does, so store names instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(u16);

impl StateId {
    /// The id of the root.
    pub const ROOT: Self = Self(0);

    /// The id at `index`. Nothing is checked here; whatever takes the id checks it.
    #[must_use]
    #[inline]
    pub const fn new(index: u16) -> Self {
        Self(index)
    }

    pub(crate) const fn number(self) -> u16 {
        self.0
    }

    /// The id's place in declaration order.
    #[must_use]
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Whether a state has sub-states, and how many of them are active at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No sub-states.
    Leaf,
    /// Exactly one sub-state is active.
    Composite,
    /// All sub-states are active. They are its regions.
    Orthogonal,
    /// A chart's junction, which transitions pass through. It is never active.
    Pseudo,
    /// A chart's way back to the sub-state that its parent was last in. It is never active.
    ShallowHistory,
    /// A chart's way back to all the states that its parent was last in. It is never active.
    DeepHistory,
}

impl Kind {
    /// Whether a node of this kind can be active. Only charts have nodes that cannot.
    #[must_use]
    #[inline]
    pub const fn is_state(self) -> bool {
        matches!(self, Self::Leaf | Self::Composite | Self::Orthogonal)
    }
}

/// One state of a [`Tree`], for [`Tree::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeRow {
    kind: Kind,
    parent: u16,
    end: u16,
    name_end: u32,
}

impl TreeRow {
    /// A state below the id `parent`, which is ignored for the root. `end` is the id after the last one below
    /// it. Its name ends at the byte `name_end` of the tree's text, and starts where the one before it ends.
    #[must_use]
    pub const fn new(kind: Kind, parent: u16, end: u16, name_end: u32) -> Self {
        Self { kind, parent, end, name_end }
    }
}

/// The structure and names of a machine. See [`Machine::TREE`](crate::Machine::TREE).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tree<'a> {
    name: &'a str,
    names: &'a str,
    nodes: &'a [TreeRow],
}

impl<'a> Tree<'a> {
    /// The tree of another kind of machine, as `hfsm-chart` has. It has a row for each state, the root first and
    /// each before those below it. `names` holds their names one after another; a parent with no head has none.
    ///
    /// Nothing is checked. With rows that describe no tree, or more than 65,535, its methods may panic or not end.
    #[must_use]
    pub const fn new(name: &'a str, names: &'a str, rows: &'a [TreeRow]) -> Self {
        Self { name, names, nodes: rows }
    }

    /// The machine's name.
    #[must_use]
    pub const fn name(self) -> &'a str {
        self.name
    }

    /// The number of ids: states, and parents with no head.
    #[must_use]
    pub const fn id_count(self) -> usize {
        self.nodes.len()
    }

    /// The outermost parent.
    #[must_use]
    pub const fn root(self) -> StateInfo<'a> {
        self.at(StateId::ROOT)
    }

    /// The state with this id, if there is one.
    #[must_use]
    pub const fn get(self, id: StateId) -> Option<StateInfo<'a>> {
        if id.index() < self.nodes.len() { Some(self.at(id)) } else { None }
    }

    /// The state with an id that is known to be in the tree.
    pub(crate) const fn at(self, id: StateId) -> StateInfo<'a> {
        StateInfo { id, tree: self }
    }

    /// The state with this [`name`](StateInfo::name). Looks at every state in turn.
    #[must_use]
    pub fn find(self, name: &str) -> Option<StateInfo<'a>> {
        self.iter().find(|state| !state.is_headless() && state.name() == name)
    }

    /// Every leaf and parent, in declaration order.
    pub fn iter(self) -> impl Iterator<Item = StateInfo<'a>> {
        (0..self.root().node().end).map(move |id| self.at(StateId(id)))
    }

    /// The states for which `is_active` holds, outermost first, without parents that have no head.
    /// Nothing below an inactive state is looked at.
    pub fn active(
        self,
        is_active: impl Fn(StateId) -> bool,
    ) -> impl Iterator<Item = StateInfo<'a>> {
        let mut next = StateId::ROOT;
        iter::from_fn(move || {
            loop {
                let state = self.get(next)?;
                let active = is_active(state.id);
                next.0 = if active { next.0 + 1 } else { state.node().end };
                if active && !state.is_headless() {
                    return Some(state);
                }
            }
        })
    }
}

impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        f.debug_list().entries(self.iter()).finish()
    }
}

/// One state of a [`Tree`], or a parent with no head. It displays as its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StateInfo<'a> {
    id: StateId,
    tree: Tree<'a>,
}

impl<'a> StateInfo<'a> {
    /// The state's run-time id.
    #[must_use]
    pub const fn id(self) -> StateId {
        self.id
    }

    /// The type as the declaration spells it, such as `walking::Idle`, unless the option `names` gives another.
    /// A parent with no head is `_`, or at the root has the machine's name.
    #[must_use]
    pub const fn name(self) -> &'a str {
        match (self.is_headless(), self.id.0) {
            (false, _) => self.spelling(),
            (true, 0) => self.tree.name,
            (true, _) => "_",
        }
    }

    /// Whether this is a parent with no head, and so no state.
    #[must_use]
    pub const fn is_headless(self) -> bool {
        self.name_start() == self.node().name_end as usize
    }

    /// The tree that holds this state.
    #[must_use]
    pub const fn tree(self) -> Tree<'a> {
        self.tree
    }

    /// Leaf, composite or orthogonal; in a chart also a pseudo-state or a history.
    #[must_use]
    pub const fn kind(self) -> Kind {
        self.node().kind
    }

    /// The composite or orthogonal that holds this state; `None` for the root.
    #[must_use]
    pub const fn parent(self) -> Option<Self> {
        if self.id.0 == 0 { None } else { self.tree.get(StateId(self.node().parent)) }
    }

    /// Whether `other` is this state or lies below it.
    #[must_use]
    pub const fn contains(self, other: StateId) -> bool {
        self.id.0 <= other.0 && other.0 < self.node().end
    }

    /// The direct sub-states, in declaration order.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let child = move |id| self.tree.get(StateId(id)).filter(|child| self.contains(child.id));
        iter::successors(child(self.id.0 + 1), move |previous| child(previous.node().end))
    }

    const fn node(self) -> TreeRow {
        self.tree.nodes[self.id.index()]
    }

    const fn name_start(self) -> usize {
        match self.id.index() {
            0 => 0,
            index => self.tree.nodes[index - 1].name_end as usize,
        }
    }

    // `str` cannot be sliced in a constant on the oldest supported compiler.
    const fn spelling(self) -> &'a str {
        let through = self.tree.names.as_bytes().split_at(self.node().name_end as usize).0;
        match core::str::from_utf8(through.split_at(self.name_start()).1) {
            Ok(name) => name,
            Err(_) => unreachable!(),
        }
    }
}

/// The id alone, since hashing the tree would visit every state.
impl Hash for StateInfo<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Display for StateInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for StateInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
