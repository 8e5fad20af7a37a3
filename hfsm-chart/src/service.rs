//! What a chart tells its host of `<send>` and `<invoke>`.

use std::sync::Arc;

use crate::value::Value;

/// An event that a chart sends. See [`Host::sent`](crate::Host::sent).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SentEvent<'a> {
    /// Its name. It is empty for a `<send>` that has a `type` and no `event`.
    pub name: &'a str,
    /// Its `<content>`, or an object of its `<param>`s and `namelist`; undefined if it has none.
    pub data: &'a Value,
    /// Its `target`, unless that is the chart itself.
    pub target: Option<&'a str>,
    /// Its `type`, unless that is SCXML's own.
    pub kind: Option<&'a str>,
    /// Its `id`, or the one that was made for its `idlocation`.
    pub id: Option<&'a str>,
    /// The host's service that it is for, by its `target` or by `autoforward`.
    pub service: Option<&'a Service>,
}

impl SentEvent<'_> {
    /// Whether it is addressed to anybody but the chart itself, and so goes nowhere unless the host
    /// takes it.
    #[must_use]
    #[inline]
    pub fn is_addressed(&self) -> bool {
        self.target.is_some() || self.kind.is_some() || self.service.is_some()
    }
}

/// An `<invoke>` of a type that is not SCXML. See [`Host::invoke`](crate::Host::invoke).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Service {
    /// Its invoke id, for [`reply`](crate::Instance::reply) and [`finish`](crate::Instance::finish).
    /// In an invoked chart, that chart's id and a `/` come first.
    pub id: Arc<str>,
    /// Its `type`.
    pub kind: Arc<str>,
    /// Its `src`, which has not been read.
    pub src: Option<Arc<str>>,
    /// An object of its `<param>`s and `namelist`.
    pub params: Value,
    /// Its `<content>`; undefined if it has none.
    pub content: Value,
}
