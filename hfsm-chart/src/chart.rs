use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hfsm::{Kind, StateId, StateInfo, Tree};

use crate::diagnostic::{Diagnostic, DiagnosticSeverity, LoadError};
use crate::dialect::Dialect;
use crate::errors::UnknownName;
use crate::keys::{EventKey, Key, PropertyKey, StateKey};
use crate::library::Library;
use crate::names::{Names, nearest};
use crate::tables::Tables;
use crate::transition::TransitionInfo;

/// A checked and compiled chart. Clones share its tables, also between threads.
///
/// Two charts are equal when one is a clone of the other.
#[derive(Clone)]
pub struct Chart(pub(crate) Arc<Compiled>);

pub(crate) struct Compiled {
    pub tables: Tables,
    /// The charts that are written inside its `<invoke>`s.
    pub children: Vec<Chart>,
    /// Only the outermost chart has one, so that files may invoke each other.
    pub library: Option<Library<Chart>>,
    pub engine_reason: Option<Diagnostic>,
    pub is_strict: AtomicBool,
}

impl Chart {
    #[inline]
    pub(crate) fn tables(&self) -> &Tables {
        &self.0.tables
    }

    pub(crate) fn is_strict(&self) -> bool {
        self.0.is_strict.load(Ordering::Relaxed)
    }

    /// Refuses a chart with an SCXML expression that can only fail. From now on, so does every
    /// reload of this chart or of a clone.
    ///
    /// # Errors
    /// If an expression does not parse, or names data or a state that the chart lacks.
    pub fn strict(self) -> Result<Self, LoadError> {
        self.check_strictly()?;
        self.0.is_strict.store(true, Ordering::Relaxed);
        Ok(self)
    }

    pub(crate) fn check_strictly(&self) -> Result<(), LoadError> {
        if !self.warnings().iter().any(|warning| warning.fails_strict) {
            return Ok(());
        }
        let mut diagnostics = self.warnings().to_vec();
        for diagnostic in diagnostics.iter_mut().filter(|warning| warning.fails_strict) {
            diagnostic.severity = DiagnosticSeverity::Error;
        }
        Err(LoadError::new(diagnostics))
    }

    /// The first reason why this chart, or one that it invokes, needs the script engine. `None` if
    /// the built-in evaluator runs all of it.
    #[must_use]
    pub fn needs_engine(&self) -> Option<&Diagnostic> {
        self.0.engine_reason.as_ref()
    }

    /// The warnings of the file in file order, and then those of the files that it invokes.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.tables().warnings
    }

    /// The file's name, as it was given.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.tables().file
    }

    /// The rules by which it steps.
    #[must_use]
    pub fn dialect(&self) -> Dialect {
        self.tables().dialect
    }

    /// The states, pseudo-states and histories, named by their ids. `<scxml>` is a root with no head.
    #[must_use]
    pub fn tree(&self) -> Tree<'_> {
        self.tables().tree()
    }

    /// The declared transitions, by source and then in file order. Those of `<initial>` elements
    /// are in [`initial`](Self::initial) instead.
    #[must_use]
    pub fn transitions(&self) -> impl ExactSizeIterator<Item = TransitionInfo<'_>> {
        self.tables().transitions.iter().map(|row| TransitionInfo { tables: self.tables(), row })
    }

    /// Where the composite state `id` starts; nothing for any other id.
    pub fn initial(&self, id: StateId) -> impl Iterator<Item = StateInfo<'_>> {
        let node = self.tables().nodes.get(id.index()).filter(|node| node.kind == Kind::Composite);
        node.into_iter().flat_map(|node| &node.initial).map(|&target| self.tables().info(target))
    }

    /// Whether `id` is a `<final>`.
    #[must_use]
    pub fn is_final(&self, id: StateId) -> bool {
        self.tables().nodes.get(id.index()).is_some_and(|node| node.is_final)
    }

    /// The key of the state or pseudo-state with this id or, in a synchronous chart, full name.
    ///
    /// # Errors
    /// If there is none.
    pub fn state(&self, name: &str) -> Result<StateKey, UnknownName> {
        let key = self.tables().find_by_any_name(name).map(|node| self.tables().nodes[node].key);
        key.ok_or_else(|| self.unknown("state", name, &self.tables().states))
    }

    /// The key of an event that the file mentions. To send one that an SCXML chart matches only by
    /// a prefix or `*`, use [`Instance::send_named`](crate::Instance::send_named).
    ///
    /// # Errors
    /// If the file does not mention it.
    pub fn event(&self, name: &str) -> Result<EventKey, UnknownName> {
        self.key("event", name, &self.tables().events)
    }

    /// The key of a property that a synchronous condition uses, or of an SCXML `<data>`.
    ///
    /// # Errors
    /// If there is none.
    pub fn property(&self, name: &str) -> Result<PropertyKey, UnknownName> {
        self.key("property", name, &self.tables().properties)
    }

    /// The state behind a key, if the chart has one of its name.
    #[must_use]
    pub fn state_info(&self, state: StateKey) -> Option<StateInfo<'_>> {
        self.tables().node_of(state).map(|node| self.tables().info(node))
    }

    /// Every event that [`event`](Self::event) finds, with its name.
    pub fn events(&self) -> impl Iterator<Item = (EventKey, &str)> {
        self.tables().events.keys()
    }

    /// Every property, with its name.
    pub fn properties(&self) -> impl Iterator<Item = (PropertyKey, &str)> {
        self.tables().properties.keys()
    }

    fn key<K: Key>(
        &self,
        kind: &'static str,
        name: &str,
        known: &Names<K>,
    ) -> Result<K, UnknownName> {
        known
            .find(name)
            .map(|index| known.key(index))
            .ok_or_else(|| self.unknown(kind, name, known))
    }

    fn unknown(&self, kind: &'static str, name: &str, known: &Names<impl Key>) -> UnknownName {
        let suggestion = nearest(name, known.words()).map(str::to_owned);
        UnknownName { file: self.tables().file.clone(), kind, name: name.to_owned(), suggestion }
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
