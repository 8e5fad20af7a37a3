use std::fmt;

use hfsm::StateInfo;

use crate::keys::TransitionKey;
use crate::tables::{Tables, Transition};

/// A transition as the file declares it. See [`Chart::transitions`](crate::Chart::transitions).
#[derive(Clone, Copy)]
pub struct TransitionInfo<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) row: &'a Transition,
}

impl<'a> TransitionInfo<'a> {
    /// Its key, for [`Action::Take`](crate::Action::Take).
    #[must_use]
    pub fn key(self) -> TransitionKey {
        self.row.key
    }

    /// The state, pseudo-state or history that holds it.
    #[must_use]
    pub fn source(self) -> StateInfo<'a> {
        self.tables.info(self.row.source)
    }

    /// Where it leads. An SCXML transition may have several targets, or none.
    pub fn targets(self) -> impl Iterator<Item = StateInfo<'a>> {
        self.row.targets.iter().map(move |&target| self.tables.info(target))
    }

    /// Its `event` attribute; empty if it needs no event.
    #[must_use]
    pub fn event(self) -> &'a str {
        &self.row.event_text
    }

    /// Its `cond` attribute; empty if it has none.
    #[must_use]
    pub fn condition(self) -> &'a str {
        &self.row.condition_text
    }

    /// Its line in the file, from 1.
    #[must_use]
    pub fn line(self) -> u32 {
        self.row.line
    }

    /// Whether it has SCXML's `type="internal"`.
    #[must_use]
    pub fn is_internal(self) -> bool {
        self.row.is_internal
    }
}

impl fmt::Debug for TransitionInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TransitionInfo")
            .field("source", &self.source())
            .field("event", &self.event())
            .field("condition", &self.condition())
            .field("targets", &self.targets().collect::<Vec<_>>())
            .finish()
    }
}
