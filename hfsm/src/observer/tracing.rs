use super::level::Level;
use crate::{Observer, Record, StateInfo};

/// An observer that makes each record a `tracing` event with the target `hfsm`. Its label is the field
/// `machine`; a request and a switch also have `from` and `to`. It needs the feature `tracing`, and
/// that crate needs an allocator.
///
/// Calls and callbacks are at the level trace, and the rest at debug. The end of a call that looped,
/// overflowed or errored is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TracingObserver {
    label: &'static str,
}

impl TracingObserver {
    /// An observer whose `label` tells its machine from others. The default is `hfsm`.
    #[must_use]
    pub const fn new(label: &'static str) -> Self {
        Self { label }
    }
}

impl Default for TracingObserver {
    fn default() -> Self {
        Self::new("hfsm")
    }
}

#[diagnostic::do_not_recommend]
impl Observer for TracingObserver {
    fn observe(&mut self, record: &Record<'_>) {
        let (from, to) = match *record {
            Record::Request { from, to, .. } => (from, Some(to)),
            Record::Switch { from, to } => (from, to),
            _ => (None, None),
        };
        let (machine, from, to) = (self.label, from.map(StateInfo::name), to.map(StateInfo::name));
        match Level::of(record) {
            Level::Warn => tracing::warn!(target: "hfsm", machine, from, to, "{record}"),
            Level::Debug => tracing::debug!(target: "hfsm", machine, from, to, "{record}"),
            Level::Trace => tracing::trace!(target: "hfsm", machine, from, to, "{record}"),
        }
    }
}
