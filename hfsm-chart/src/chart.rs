use std::fmt;
use std::path::Path;
use std::sync::Arc;

use hfsm::{Kind, StateId, StateInfo, Tree};

use crate::keys::Key;
use crate::names::{Names, nearest};
use crate::tables::Tables;
use crate::{
    Diagnostic, DiagnosticSeverity, EventKey, LoadError, PropertyKey, StateKey, TransitionInfo,
    UnknownName, load,
};

/// The rules by which a chart steps. The document element decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// `<scxml>`: one event at a time, and inner transitions win.
    #[default]
    Scxml,
    /// `<state>` or `<parallel>`: a set of events a step, and outer transitions win.
    Synchronous,
}

/// A checked and compiled chart. Clones share its tables, also between threads.
///
/// Two charts are equal when one is a clone of the other.
#[derive(Clone)]
pub struct Chart(pub(crate) Arc<Tables>);

impl Chart {
    /// Reads and compiles a file. No other file is ever read.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        Self::parse(&path.to_string_lossy(), load::read(path)?)
    }

    /// Compiles XML in UTF-8, UTF-16 or Latin-1. `file` names it in messages.
    ///
    /// # Errors
    /// With every error in the file, or if it is past one of the [`limits`](crate::limits).
    pub fn parse(file: &str, source: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        load::compile(file, source.as_ref(), None).map(|tables| Self(Arc::new(tables)))
    }

    /// Compiles a new version of this chart, in which every key keeps its meaning. This one is not
    /// changed.
    ///
    /// # Errors
    /// As [`parse`](Self::parse), or if the dialect is another.
    pub fn reload(&self, source: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        load::compile(self.file(), source.as_ref(), Some(&self.0))
            .map(|tables| Self(Arc::new(tables)))
    }

    /// Refuses a chart with an SCXML expression that can only fail.
    ///
    /// # Errors
    /// If an expression does not parse, or names data or a state that the chart lacks.
    pub fn strict(self) -> Result<Self, LoadError> {
        if !self.warnings().iter().any(|warning| warning.fails_strict) {
            return Ok(self);
        }
        let mut diagnostics = self.warnings().to_vec();
        for diagnostic in diagnostics.iter_mut().filter(|warning| warning.fails_strict) {
            diagnostic.severity = DiagnosticSeverity::Error;
        }
        Err(LoadError::new(diagnostics))
    }

    /// What is doubtful in the file, in file order.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The file's name, as it was given.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The rules by which it steps.
    #[must_use]
    pub fn dialect(&self) -> Dialect {
        self.0.dialect
    }

    /// The states, pseudo-states and histories, named by their ids. `<scxml>` is a root with no head.
    #[must_use]
    pub fn tree(&self) -> Tree<'_> {
        self.0.tree()
    }

    /// The declared transitions, by source and then in file order. Those of `<initial>` elements
    /// are in [`initial`](Self::initial) instead.
    #[must_use]
    pub fn transitions(&self) -> impl ExactSizeIterator<Item = TransitionInfo<'_>> {
        self.0.transitions.iter().map(|row| TransitionInfo { tables: &self.0, row })
    }

    /// Where the composite state `id` starts; nothing for any other id.
    pub fn initial(&self, id: StateId) -> impl Iterator<Item = StateInfo<'_>> {
        let node = self.0.nodes.get(id.index()).filter(|node| node.kind == Kind::Composite);
        node.into_iter().flat_map(|node| &node.initial).map(|&target| self.0.info(target))
    }

    /// Whether `id` is a `<final>`.
    #[must_use]
    pub fn is_final(&self, id: StateId) -> bool {
        self.0.nodes.get(id.index()).is_some_and(|node| node.is_final)
    }

    /// The key of the state or pseudo-state with this id or, in a synchronous chart, full name.
    ///
    /// # Errors
    /// If there is none.
    pub fn state(&self, name: &str) -> Result<StateKey, UnknownName> {
        let key = self.0.find_by_any_name(name).map(|node| self.0.nodes[node].key);
        key.ok_or_else(|| self.unknown("state", name, &self.0.states))
    }

    /// The key of an event that the file mentions. For any other that an SCXML chart matches by
    /// prefix or `*`, see [`Instance::send_named`](crate::Instance::send_named).
    ///
    /// # Errors
    /// If the file does not mention it.
    pub fn event(&self, name: &str) -> Result<EventKey, UnknownName> {
        self.0.events.find(name).ok_or_else(|| self.unknown("event", name, &self.0.events))
    }

    /// The key of a property that a synchronous condition uses, or of an SCXML `<data>`.
    ///
    /// # Errors
    /// If there is none.
    pub fn property(&self, name: &str) -> Result<PropertyKey, UnknownName> {
        self.0
            .properties
            .find(name)
            .ok_or_else(|| self.unknown("property", name, &self.0.properties))
    }

    /// The state behind a key, unless a reload has removed it or the key is of another chart.
    #[must_use]
    pub fn state_info(&self, state: StateKey) -> Option<StateInfo<'_>> {
        self.0.node_of(state).map(|node| self.0.info(node))
    }

    /// Every event that [`event`](Self::event) finds, with its name.
    pub fn events(&self) -> impl Iterator<Item = (EventKey, &str)> {
        self.0.events.iter()
    }

    /// Every property, with its name.
    pub fn properties(&self) -> impl Iterator<Item = (PropertyKey, &str)> {
        self.0.properties.iter()
    }

    fn unknown(&self, kind: &'static str, name: &str, known: &Names<impl Key>) -> UnknownName {
        let suggestion = nearest(name, known.words()).map(str::to_owned);
        UnknownName { file: self.0.file.clone(), kind, name: name.to_owned(), suggestion }
    }
}

impl PartialEq for Chart {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Chart {}

impl fmt::Debug for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Chart").field(&self.file()).finish()
    }
}
